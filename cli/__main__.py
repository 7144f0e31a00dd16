from kenlet.cli.app import main

main()
