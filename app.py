"""`python app.py` is the same as `clusterlib`. A WSGI server can run `app:server`."""

if __name__ == "__main__":
    from clusterlib.cli import main

    main()
else:
    from clusterlib.cli.serving import wsgi_application

    server = wsgi_application()
