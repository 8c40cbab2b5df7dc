"""`python app.py` is the same as `clusterlib`. A WSGI server can run `app:server`."""

if __name__ == "__main__":
    from clusterlib.cli import main

    main()
else:
    from clusterlib.ui.app import create_app

    server = create_app().server
