import sys

from hanbun.cli import main

sys.exit(main())
