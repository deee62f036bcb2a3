package dev.mercer.bench.speed;

import dev.mercer.io.Tables;
import dev.mercer.model.Mercer;
import dev.mercer.table.Table;
import java.nio.file.Path;

/** A program that embeds Mercer, to be timed from outside: it reads a table and, if given a target, fits it. */
public final class FirstCall {
    private FirstCall() {}

    public static void main(String[] args) {
        Table rows = Tables.read(Path.of(args[0]));
        if (args.length > 1) {
            Mercer.trainer().target(args[1]).fit(rows);
        }
    }
}
