/** Ridge regression on a few of the rows as centres. */
@org.jspecify.annotations.NullMarked
package dev.mercer.internal.nystrom;
