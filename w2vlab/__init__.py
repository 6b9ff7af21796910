"""A visual lab for word embeddings.

The public names are listed in __init__.pyi, and each is imported when it is first used.
"""

import lazy_loader

from w2vlab import system as _system

__version__ = "0.2.0"
__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)

_system.limit_library_threads()
