/** A model's report and a certificate's audit, each as one HTML file that needs nothing else. */
@org.jspecify.annotations.NullMarked
package dev.mercer.cli.report;
