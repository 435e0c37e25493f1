"""Reads a toolset file, and writes each tool's definition with tiktoken's count of it."""

import json
import sys

import tiktoken
from tiktoken import load
from tiktoken_ext import openai_public


def local_vocabulary(_url, expected_hash):
    """Stands in for tiktoken's download, and holds the file to the hash that tiktoken expects."""
    if not load.check_hash(load.read_file(sys.argv[1]), expected_hash):
        sys.exit("The vocabulary is not the one that tiktoken expects.")
    return load.load_tiktoken_bpe(sys.argv[1])


openai_public.load_tiktoken_bpe = local_vocabulary
encoding = tiktoken.Encoding(**openai_public.o200k_base())


class Digits(str):
    """A number as it is written."""


def compact(value):
    if isinstance(value, dict):
        return "{" + ",".join(f"{compact(key)}:{compact(inner)}" for key, inner in value.items()) + "}"
    if isinstance(value, list):
        return "[" + ",".join(map(compact, value)) + "]"
    return value if isinstance(value, Digits) else json.dumps(value, ensure_ascii=False)


def counted(tool):
    text = compact({"name": tool["name"], "description": tool.get("description", ""), "parameters": tool.get("input_schema", {})})
    return {"name": tool["name"], "text": text, "tokens": len(encoding.encode_ordinary(text))}


tools = json.load(sys.stdin.buffer, parse_float=Digits, parse_int=Digits)["tools"]
json.dump([counted(tool) for tool in tools], sys.stdout)
