from clusterlib.cli import main

main()
