package dev.mercer.cli.command;

import dev.mercer.cli.options.ResourceOptions;
import dev.mercer.cli.options.TableOptions;
import picocli.CommandLine.Mixin;

/** A command that reads a table and computes on its rows. */
abstract class TableCommand extends Subcommand {
    @Mixin
    TableOptions format = new TableOptions();

    @Mixin
    ResourceOptions budget = new ResourceOptions();
}
