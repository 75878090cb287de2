from probtui.cli import main

main()
