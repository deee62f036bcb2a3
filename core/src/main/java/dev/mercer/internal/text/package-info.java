/** What Mercer says to its user, in words that each front end can make its own. */
@org.jspecify.annotations.NullMarked
package dev.mercer.internal.text;
