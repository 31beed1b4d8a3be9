from py13k_builder.cli.main import main

main()
