package dev.mercer.io;

import static org.assertj.core.api.Assertions.assertThat;

import dev.mercer.table.NumberColumn;
import dev.mercer.table.Table;
import dev.mercer.table.TextColumn;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Separators, headers, titles, units, totals and encodings. */
class LayoutTest extends TableFiles {
    private static final String HEADER = "site,mass,age\n";
    private static final String BODY = "north,1.5,30\nsouth,2.25,41\nnorth,4,17\neast,0.5,62\n";
    private static final String CLEAN = HEADER + BODY;
    private static final Table EXPECTED = Table.of(
            TextColumn.of("site", "north", "south", "north", "east"),
            NumberColumn.of("mass", 1.5, 2.25, 4, 0.5),
            NumberColumn.of("age", 30, 41, 17, 62));

    static Stream<String> quietForms() {
        String german = CLEAN.replace(',', ';').replace('.', ',');
        return Stream.of(
                CLEAN,
                CLEAN.strip(),
                german,
                "sep=;\n" + german,
                CLEAN.replace(',', '\t'),
                CLEAN.replace(',', '|'),
                CLEAN.replace(",", "   "),
                CLEAN.replaceAll(",(.*),", "  $1\t"),
                CLEAN.replaceAll(",(.*),", "\t$1 "),
                CLEAN.replace(",2.25", "\t\t2.25").replace(',', '\t'),
                " " + CLEAN.replace(",4", " \t 4").replace(',', ' '),
                HEADER + "----,--,-\n" + BODY,
                (HEADER + "---,:-:,---\n" + BODY).replace(',', '|').replaceAll("(?m)^.*.$", "|$0|"),
                CLEAN.replace(",", " , "),
                CLEAN.replace("\n", "\r\n"),
                CLEAN.replace("\n", "\r"),
                CLEAN.replace("\n", "\r\r\n"),
                CLEAN.replace("\n", "\n\n"),
                CLEAN.replace("\n", ",,\n"),
                CLEAN.replaceAll("(?m)^", ",,"),
                CLEAN.replace(",", ",,"),
                CLEAN.replaceAll("[^,\n]+", " \"$0\" "),
                CLEAN.replace(',', '\t').replaceAll("[^\t\n]+", "\"$0\""),
                "\n,,\n" + CLEAN + ",,\n  \n\u001a",
                "\uFEFF" + CLEAN,
                "\uFEFF\"site\",mass,age\n" + BODY);
    }

    @ParameterizedTest
    @MethodSource("quietForms")
    void readsDialectsWithoutRemark(String text) {
        Table table = read(text);
        assertSameCells(table, EXPECTED);
        assertThat(table.notes()).isEmpty();
    }

    static Stream<String> notedForms() {
        return Stream.of(
                "Survey of 2020\n\n" + CLEAN,
                "Survey of 2020,,\n,,\n" + CLEAN,
                "Survey, spring, 2020\n" + CLEAN.replace(',', ';').replace('.', ','),
                "# made by a logger\n# version 2, final\n" + CLEAN,
                "Exported,2020-01-31\nRows,4\n\n" + CLEAN,
                "Place,Measures,\n" + CLEAN,
                "Place,Measures,Measures\n" + CLEAN,
                HEADER + ",kg,years\n" + BODY,
                HEADER + "-,[kg],-\n" + BODY,
                HEADER + "text,float,float\n,kg,years\n" + BODY,
                HEADER + "Where?,1. How much do you weigh?,How old are you?\n"
                        + "\"{\"\"ImportId\"\":\"\"QID1\"\"}\",{QID2},{QID3}\n" + BODY,
                "Measures,Measures,age\n" + CLEAN,
                CLEAN + "Total,8.25,150\n",
                CLEAN + ",8.25,150\n",
                CLEAN + "Total,8.25,150\nMean,2.06,37.5\nSD,1.5,19\n",
                CLEAN + "\nSource: the county's survey,,\n",
                CLEAN + "(4 rows)\n",
                CLEAN + "Grand Total,8.25,150\n",
                "# a, \"b\" c\r\n".repeat(300) + CLEAN,
                "# a remark\n".repeat(70) + CLEAN.replace(",", " "),
                "```\n" + CLEAN + "```\n",
                CLEAN.replace("north,4", HEADER + "north,4"),
                ",site,mass,age\n0,north,1.5,30\n1,south,2.25,41\n2,north,4,17\n3,east,0.5,62\n",
                "Unnamed: 0,site,mass,age\n0,north,1.5,30\n1,south,2.25,41\n2,north,4,17\n3,east,0.5,62\n",
                HEADER + "\"1\",north,1.5,30\n\"2\",south,2.25,41\n\"3\",north,4,17\n\"4\",east,0.5,62\n");
    }

    @ParameterizedTest
    @MethodSource("notedForms")
    void leavesOutWhatIsNotDataAndSaysSo(String text) {
        for (ReadOptions options : List.of(ReadOptions.DEFAULTS, ReadOptions.DEFAULTS.withTarget("AGE"))) {
            Table table = read(text, options);
            assertSameCells(table, EXPECTED);
            assertThat(table.notes()).isNotEmpty().allMatch(note -> note.startsWith("Left out"));
        }
    }

    @Test
    void keepsLastRowsThatOnlyResembleTotals() {
        assertThat(read(CLEAN + "Average,3,50\n").rows()).isEqualTo(5);
        assertThat(read(CLEAN + "west,8.25,20\n").rows()).isEqualTo(5);
        assertThat(read(CLEAN + "west,,\n").rows()).isEqualTo(5);
        assertThat(read("a,b\n1,2\n1,2\n1,2\n3,6\n").rows()).isEqualTo(4);
        assertThat(read(CLEAN + "Grand Rapids,,3\n").rows()).isEqualTo(5);
        assertThat(read("a,b,c,d\n1,1,1,0\n0,0,0,1\n0,0,0,1\n1,1,1,0\n").rows()).isEqualTo(4);
        Table company = read(CLEAN + "Total,3,50\n");
        assertThat(company.rows()).isEqualTo(5);
        assertThat(company.notes()).singleElement().asString().contains("Row 6", "'Total'", "read as data");
    }

    @Test
    void findsASurveysQuestionsAboveAnswersInWords() {
        String answers = "yes,red,often\nno,blue,never\n".repeat(20);
        Table table = read("Q1,Q2,Q3\nMember,Colour,Visits\n{1},{2},{3}\n" + answers);
        assertSameCells(table, read("Q1,Q2,Q3\n" + answers));
        assertThat(read("Q1,Q2,Q3\nmaybe,green,never\n" + answers).rows()).isEqualTo(41);
    }

    @Test
    void namesColumnsByTheirGroupsWhereThatTellsThemApart() {
        assertThat(read("site,May,May,June,June\nsite,low,high,low,mean\nx,1,2,3,4\ny,5,6,7,8\n")
                        .names())
                .containsExactly("site", "May low", "high", "June low", "mean");
        assertThat(read(",,a,a,y,y\n,year,2020,2021,2020,2021\nsite,k,,,,\n" + "x,1,2,3,4,5\n".repeat(4))
                        .names())
                .containsExactly("site", "k", "a 2020", "a 2021", "y 2020", "y 2021");
        assertThat(read("Place,Values,Values,Values\nsite,a,t,y\nx,1,2,3\ny,4,5,6\n")
                        .names())
                .containsExactly("site", "a", "t", "y");
        assertThat(read("x,x,y\nleft,right,sum\n1,2,3\n4,5,6\n", ReadOptions.DEFAULTS.withTarget("y"))
                        .names())
                .containsExactly("x", "x (2)", "y");
    }

    @Test
    void keepsTabsApartFromTheSpacesInCells() {
        assertThat(contents(read("the town\tn\nNew York\t1\nSan Jose\t2\n")))
                .containsExactly("the town TEXT [New York, San Jose]", "n NUMBER [1, 2]");
        assertThat(read("a\tb\tc\n1\t\t3\n\t5\t6\n").column("c").text(0)).isEqualTo("3");
    }

    @Test
    void keepsFirstRowsThatHaveGaps() {
        assertThat(read(HEADER + "west,,\n" + BODY).rows()).isEqualTo(5);
        assertThat(read(HEADER + "west,NA,?\n" + BODY).rows()).isEqualTo(5);
        assertThat(read("west,,3\n" + BODY).rows()).isEqualTo(5);
        assertThat(refusal(HEADER + "west,<0.05,<1\n" + BODY)).contains("row 2", "'<0.05'");
    }

    @Test
    void namesTheColumnsOfAFileWithNoHeader() {
        Table table = read(BODY);
        assertThat(table.names()).containsExactly("column1", "column2", "column3");
        assertThat(table.numbers("Column 3").values()).containsExactly(30, 41, 17, 62);
        assertThat(table.notes()).singleElement().asString().contains("No header");
        assertThat(read("a,x\nb,y\na,y\nb,x\n").rows()).isEqualTo(4);
        assertThat(read("1,5;2,5\n3,5;4,5\n").numbers("column2").values()).containsExactly(2.5, 4.5);
    }

    @Test
    void findsHeadersMadeOfNumbers() {
        assertThat(read("0,1,2\n5,6,7\n8,9,3\n").names()).containsExactly("0", "1", "2");
        assertThat(read("400,402,fat\n5,6,7\n8,9,3\n").names()).containsExactly("400", "402", "fat");
        assertThat(read("2019,2020\n5,6\n", ReadOptions.DEFAULTS.withHeader(true))
                        .names())
                .containsExactly("2019", "2020");
        assertThat(read("land,2020\nx,6\ny,7\n", ReadOptions.DEFAULTS.withTarget("land"))
                        .rows())
                .isEqualTo(2);
    }

    @Test
    void readsOneColumn() {
        assertThat(read("x\n1,5\n2,25\n3\n").numbers("x").values()).containsExactly(1.5, 2.25, 3);
        assertThat(cells(read("x\n1\n\"\"\n3\n").column("x"))).containsExactly("1", "", "3");
        assertThat(cells(read("town\nNew York\nSan Jose\n").column("town"))).containsExactly("New York", "San Jose");
    }

    @Test
    void readsQuotedSeparatorsAndLineBreaks() {
        Table table = read("\"a;\nb\",c\n\"x, \"\"y\"\"\nz\",1\nw;v;u,2\n");
        assertThat(cells(table.column("a; b"))).containsExactly("x, \"y\"\nz", "w;v;u");
        assertThat(table.rowNumber(1)).isEqualTo(5);
    }

    @Test
    void refusesRowsOfAnotherLength() {
        assertThat(refusal(CLEAN + "west,1,5,20\n" + BODY))
                .contains("row 6", "4 cells", "3 columns", "withSeparator()");
        assertThat(refusal(CLEAN + "west,1")).contains("row 6", "2 cells");
        assertThat(refusal(CLEAN + "\"west,1,2\n" + BODY)).contains("row 6", "quote");
    }

    @Test
    void keepsALeftOutColumnAsASpareOnlyIfTheRowsAreSortedByIt() {
        Table table = read(
                ",n,bad,y\n2020-01-01,5,1,1\n2020-01-02,3,2x,1\n2020-01-03,4,3,1\n",
                ReadOptions.DEFAULTS.withDropped(List.of("n", "bad")));
        assertThat(table.names()).containsExactly("y");
        assertThat(contents(Table.of(table.select(new int[] {2}).spares())))
                .containsExactly("column1 DATE [2020-01-03]");
    }

    @Test
    void keepsApartNamesThatDifferOnlyInCase() {
        Table table = read("t,T,Size\n1,2,3\n");
        assertThat(table.numbers("t").get(0)).isEqualTo(1);
        assertThat(table.numbers("T").get(0)).isEqualTo(2);
        assertThat(table.numbers(" SIZE").get(0)).isEqualTo(3);
    }

    @Test
    void renamesRepeatedColumnsButNotARepeatedTarget() {
        assertThat(read("a,b,a\n1,2,3\n").names()).containsExactly("a", "b", "a (3)");
        assertThat(refusal(() -> read("a,b,a\n1,2,3\n", ReadOptions.DEFAULTS.withTarget("a"))))
                .contains("more than one column named 'a'");
    }

    @ParameterizedTest
    @ValueSource(strings = {"UTF-8", "UTF-16", "UTF-16LE", "UTF-16BE", "x-UTF-16LE-BOM", "windows-1252"})
    void detectsEncodings(String encoding) {
        Table table = Tables.read(file("Größe;Stadt\n1,5 €;München\n2 €;Köln\n".getBytes(Charset.forName(encoding))));
        assertThat(contents(table)).containsExactly("Größe NUMBER [1.5, 2]", "Stadt TEXT [München, Köln]");
    }

    @Test
    void detectsAnEncodingThatShowsOnlyLate() {
        String text = HEADER + BODY.repeat(5000) + "Zürich,1,2\n";
        assertThat(read(text).column("site").text(20_000)).isEqualTo("Zürich");
    }

    @Test
    void obeysAndChecksAGivenEncoding() {
        Charset cyrillic = Charset.forName("windows-1251");
        byte[] bytes = "вес,n\n1,2\n".getBytes(cyrillic);
        assertThat(Tables.read(file(bytes), ReadOptions.DEFAULTS.withEncoding(cyrillic))
                        .names())
                .contains("вес");
        assertThat(refusal(() -> Tables.read(file(bytes), ReadOptions.DEFAULTS.withEncoding(StandardCharsets.UTF_8))))
                .contains("ReadOptions.withEncoding()");
    }

    @Test
    void findsTheTargetAfterAByteOrderMark() {
        Table table = read("\uFEFFy,x\n1,2\n3,4\n", ReadOptions.DEFAULTS.withTarget("y"));
        assertThat(table.names()).containsExactly("y", "x");
    }

    @Test
    void suggestsNamesAndKeepsControlCharactersOut() {
        assertThat(refusal(() -> read(CLEAN, ReadOptions.DEFAULTS.withTarget("mas"))))
                .endsWith("did you mean 'mass'?");
        assertThat(refusal("a,b\u001b[31m\n1,2\n2,3\n3,4\u0007x\n"))
                .contains("'b\\u001b[31m'")
                .doesNotContain("\u001b", "\u0007");
    }
}
