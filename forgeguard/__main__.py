from forgeguard.cli.app import main

main()
