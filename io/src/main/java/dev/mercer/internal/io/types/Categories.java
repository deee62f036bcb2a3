package dev.mercer.internal.io.types;

import dev.mercer.internal.columns.Names;
import dev.mercer.internal.columns.Unit;
import dev.mercer.internal.encoding.Labels;
import dev.mercer.internal.io.source.Request;
import dev.mercer.internal.io.source.Row;
import dev.mercer.internal.io.source.Vocabulary;
import dev.mercer.internal.text.Setting;
import dev.mercer.table.ColumnType;
import dev.mercer.table.TextColumn;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;

/** Makes a text column of a store's cells, in which the spellings of one label become its commonest. */
final class Categories {
    /** With this many letters in both cases, the column is about letters. */
    private static final int ALPHABET = 10;

    private Categories() {}

    static TextColumn of(ColumnPlan plan, CellStore store, ColumnType typedAs, MissingTokens missing, Request request) {
        Vocabulary cells = store.vocabulary();
        int[] codes = store.codes(typedAs);
        Predicate<String> isMissing = plan.literal() ? missing::isDeclared : missing::inText;
        int[] standsFor = new int[cells.size()];
        for (int code = 0; code < standsFor.length; code++) {
            boolean absent = plan.spellings() != ColumnPlan.Spellings.VERBATIM && isMissing.test(cells.get(code));
            standsFor[code] = absent ? TextColumn.MISSING : code;
        }
        if (plan.spellings() == ColumnPlan.Spellings.MERGED) {
            standsFor = merged(plan.name(), cells, standsFor, request);
        }
        List<String> labels = new ArrayList<>();
        int[] places = new int[standsFor.length];
        for (int code = 0; code < places.length; code++) {
            if (standsFor[code] == code) {
                places[code] = labels.size();
                labels.add(cells.get(code));
            }
        }
        for (int row = 0; row < codes.length; row++) {
            int code = codes[row] == TextColumn.MISSING ? TextColumn.MISSING : standsFor[codes[row]];
            codes[row] = code == TextColumn.MISSING ? TextColumn.MISSING : places[code];
        }
        TextColumn column = new TextColumn(plan.name(), labels, codes, spellings(store, standsFor, isMissing));
        Optional<String> kept =
                plan.literal() ? labels.stream().filter(missing::inText).findFirst() : Optional.empty();
        if (request.schema() == null) {
            String name = Names.quoted(plan.name());
            if (kept.isPresent()) {
                String label = Names.quoted(kept.get());
                request.note(
                        "In column %s, %s is a label; %s counts it as empty.", name, label, Setting.MISSING.is(label));
            } else if (hasCodesLikeNa(labels) && cells.cells().contains("NA") && !missing.isDeclared("NA")) {
                request.note(
                        "In column %s, 'NA' counts as empty; if it is a label, give %s.",
                        name, Setting.CATEGORICAL.is(name));
            }
        }
        return kept.isPresent() ? column.in(Unit.LITERAL) : column;
    }

    /** Whether every label is two capitals, as the codes of countries and continents are. */
    private static boolean hasCodesLikeNa(List<String> labels) {
        for (String label : labels) {
            if (label.length() != 2
                    || !Character.isUpperCase(label.charAt(0))
                    || !Character.isUpperCase(label.charAt(1))) {
                return false;
            }
        }
        return !labels.isEmpty();
    }

    /** The cells that are no label as they were written, each with its text as a file to predict would give it. */
    private static Map<String, String> spellings(CellStore store, int[] standsFor, Predicate<String> isMissing) {
        List<String> written = new ArrayList<>(store.padded().cells());
        for (int code = 0; code < standsFor.length; code++) {
            if (standsFor[code] != code) {
                written.add(store.vocabulary().get(code));
            }
        }
        Map<String, String> spellings = new HashMap<>();
        Row trimmed = new Row("");
        for (String cell : written) {
            trimmed.start(0);
            trimmed.add(cell);
            spellings.put(cell, isMissing.test(trimmed.text(0)) ? "" : trimmed.text(0));
        }
        return spellings;
    }

    private static int[] merged(String column, Vocabulary cells, int[] unmerged, Request request) {
        boolean yesNo = isYesNo(cells, unmerged);
        String[] keys = new String[unmerged.length];
        Map<String, Integer> commonest = new HashMap<>();
        int letterPairs = 0;
        for (int code = 0; code < keys.length; code++) {
            if (unmerged[code] != TextColumn.MISSING) {
                String cell = cells.get(code);
                keys[code] = yesNo ? Integer.toString(Labels.truth(cell)) : Names.key(cell);
                Integer rival = commonest.get(keys[code]);
                letterPairs += rival != null && cell.length() == 1 ? 1 : 0;
                commonest.put(keys[code], rival == null || cells.count(code) > cells.count(rival) ? code : rival);
            }
        }
        // Where case is all that tells labels apart, as in the genotypes AA, Aa and aa, it is meant.
        boolean genotypes = commonest.size() == 1
                && cells.get(commonest.values().iterator().next()).length() <= 2;
        if (genotypes || letterPairs >= ALPHABET) {
            return unmerged;
        }
        int[] standsFor = unmerged.clone();
        boolean noted = false;
        for (int code = 0; code < keys.length; code++) {
            standsFor[code] = commonest.getOrDefault(keys[code], TextColumn.MISSING);
            if (standsFor[code] != unmerged[code] && !noted) {
                noted = true;
                String rare = Names.quoted(cells.get(code));
                String common = Names.quoted(cells.get(standsFor[code]));
                request.note(
                        "In column %s, spellings such as %s and %s are one label; %s keeps them apart.",
                        Names.quoted(column), rare, common, Setting.CATEGORICAL);
            }
        }
        return standsFor;
    }

    /** Single letters alone are not enough: y, n, t and f may be four codes. */
    private static boolean isYesNo(Vocabulary cells, int[] present) {
        boolean hasWord = false;
        for (int code = 0; code < present.length; code++) {
            if (present[code] != TextColumn.MISSING) {
                if (Labels.truth(cells.get(code)) == Labels.UNSEEN) {
                    return false;
                }
                hasWord |= cells.get(code).length() > 1;
            }
        }
        return hasWord;
    }
}
