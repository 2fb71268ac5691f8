#!/usr/bin/env python
from effortless.cli import main

if __name__ == "__main__":
    main()
