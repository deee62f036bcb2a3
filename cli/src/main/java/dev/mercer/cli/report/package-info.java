/** A model's report and a certificate's audit, each as one HTML file that needs nothing else. */
@NullMarked
package dev.mercer.cli.report;

import org.jspecify.annotations.NullMarked;
