import json
import threading
import time
from dataclasses import replace

import numpy as np
import pytest

import w2vlab
from w2vlab.errors import CancelledError, LabError
from w2vlab.vectors import pretrained as module
from w2vlab.vectors.embedding import Embedding
from w2vlab.vectors.joining import joined, without_fragments
from w2vlab.vectors.pretrained import is_downloaded, pretrained, pretrained_path, remove_pretrained
