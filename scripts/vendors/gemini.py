"""Reads a JSON list of function declarations, and writes for each why google-genai refuses it, or null."""

import json
import sys
import warnings

from google.genai import types

# The SDK only warns of a type that it does not know.
warnings.simplefilter("error")


def refusal(declaration):
    try:
        types.FunctionDeclaration.model_validate(declaration)
    except (ValueError, Warning) as error:
        return str(error)
    return None


json.dump([refusal(declaration) for declaration in json.load(sys.stdin)], sys.stdout)
