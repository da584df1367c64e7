"""The functions of "After the calls". They read and write the folder of one study."""
