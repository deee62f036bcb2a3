/** Learns what the words of free text say of the target, as further columns for the search. */
@org.jspecify.annotations.NullMarked
package dev.mercer.internal.search.words;
