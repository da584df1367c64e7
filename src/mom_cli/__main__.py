from mom_cli import main

main()
