/** What Mercer says to its user, in words that each front end can make its own. */
@NullMarked
package dev.mercer.internal.text;

import org.jspecify.annotations.NullMarked;
