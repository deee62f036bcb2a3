/** What the Python package calls: whole columns in, whole arrays out, and every message in Python's terms. */
@org.jspecify.annotations.NullMarked
package dev.mercer.cli.python;
