"""What depends on where a file is: the configuration, the walk and mom-keep.toml."""
