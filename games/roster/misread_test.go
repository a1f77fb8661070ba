package roster_test

import (
	"bytes"
	"fmt"
	"io"
	"os"
	"strconv"
	"strings"
	"testing"

	"github.com/contender/contender/games"
	"github.com/contender/contender/games/blotto"
	"github.com/contender/contender/games/hockey"
	"github.com/contender/contender/games/roster"
	"github.com/contender/contender/games/sunburn"
	"github.com/contender/contender/games/throws"
)

// saved returns a form for a file in testdata/misread.
func saved(t *testing.T, name, want string) form {
	t.Helper()
	contents, err := os.ReadFile("testdata/misread/" + name)
	if err != nil {
		t.Fatal(err)
	}
	return form{name, string(contents), want}
}

// sizedBy returns Blotto with as many towns as a file numbers.
func sizedBy(t *testing.T, f form, set string, settings ...games.Setting) games.Game[blotto.Entry] {
	t.Helper()
	file, err := roster.Load(f.name, strings.NewReader(expand(f.file)), roster.Options{})
	if err != nil {
		t.Fatal(err)
	}
	resize := games.CapabilitiesOf(open(t, blotto.Kind(), set)).Resizer.Resize
	return open(t, blotto.Kind(), set, append(settings, resize(file.NumberedColumns()))...)
}

// checkSlips puts a slip first, in the middle and last among two good entries, in
// each way of writing rows and under names that could pass for headings or filler.
func checkSlips[E any](t *testing.T, game games.Game[E], good [2]string, slips ...string) {
	t.Helper()
	for _, format := range []string{"%s,%s", `%s,"%s"`, "%s;%s", "%s\t%s", "%s: %s", "%s %s", "%s - %s", "%.0s%s"} {
		for _, name := range []string{"Cy", "Player", "The Answer", "Bot 2", "Page", "Source Code", "Max Points"} {
			for _, slip := range slips {
				a, b, bad := fmt.Sprintf(format, "Ada", good[0]), fmt.Sprintf(format, "Bob", good[1]), fmt.Sprintf(format, name, slip)
				for line, rows := range map[int][]string{1: {bad, a, b}, 2: {a, bad, b}, 4: {a, b, "", bad}} {
					r, err := read(game, strings.Join(rows, "\n"), roster.Options{})
					if err != nil {
						t.Errorf("%q: %v", rows, err)
					} else if len(r.Entrants) != 2 || len(r.Rejected) != 1 || r.Rejected[0].Line != line {
						t.Errorf("%q: want only line %d rejected, got %v; %s", rows, line, r.Rejected, r.Layout)
					}
				}
			}
		}
	}
}

func TestASlipIsAnInvalidRowOnAnyLine(t *testing.T) {
	checkSlips(t, open(t, throws.Kind(), ""), [2]string{"copier", "greedy"}, "redevils", "alwys:100", "opne=5/fight=beat")
	checkSlips(t, open(t, hockey.Kind(), ""), [2]string{team, team}, "countr", team[2:], "x"+team)
	checkSlips(t, open(t, sunburn.Kind(), ""), [2]string{ship + "3", ship2 + "16"}, ship, "X"+ship[1:]+"3", ship+"99")
	checkSlips(t, open(t, blotto.Kind(), ""), [2]string{first, second}, first[2:], "O"+first[1:], "1"+first)

	game := open(t, throws.Kind(), "")
	check(t, game, roster.Options{Strict: true}, saved(t, "first-row-typo.txt", `error: line 1: unknown player "redevils"`))
	const rest = "Bob=copier Cy=greedy"
	check(t, game, roster.Options{},
		form{"no such player", "Ada,tft\nBob,copier\nCy,greedy\n", rest + " !1"},
		form{"no such player, typed", "Ada tft\nBob copier\nCy greedy\n", rest + " !1"},
		form{"no such player, alone", "tft\ncopier\ngreedy\n", "copier=copier greedy=greedy !1"},
		form{"two slips", "Ada,tft\nDi,pavlov\nBob,copier\nCy,greedy\n", rest + " !1 !2"},
		form{"under a title", "The spring cup of 2026\nAda,tft\nBob,copier\nCy,greedy\n", rest + " !2"},
		form{"above the header", "Ada,redevils\nname,entry\nBob,copier\nCy,greedy\n", rest + " !1"},
		form{"under its name", "Ada\nredevils\nBob\ncopier\nCy\ngreedy\n", rest + " !2"},
		form{"among settings", "Ada tft\nBob always:5\nCy always:7\n", "Bob=always:5 Cy=always:7 !1"},
		form{"a header", "Pupil,Choice\nBob,copier\nCy,greedy\n", rest},
		form{"a word over timestamps", "Aika,Kuka,Valinta\n2026-03-04,Bob,copier\n2026-03-05,Cy,greedy\n", rest},
	)
	const ships = "Bob=" + ship + "3 Cy=" + ship2 + "4"
	check(t, open(t, sunburn.Kind(), ""), roster.Options{},
		form{"a short gene", "Ada GLMX5\nBob " + ship + "3\nCy " + ship2 + "4\n", ships + " !1"},
		form{"a row of units", "name,gene,range\n,,-\nBob," + ship + ",3\nCy," + ship2 + ",4\n", ships},
	)
	checkBlotto(t, roster.Options{},
		form{"a word for an entry", "Cy,TBD\nAda,$a\nBob,$b\n", both + " !1"},
		form{"a word for each number", "Cy" + strings.Repeat(",ten", 10) + "\nAda,$A\nBob,$B\n", both + " !1"},
		form{"the same under a header", "name,$T\nCy" + strings.Repeat(",TBD", 10) + "\nAda,$A\nBob,$B\n", both + " !2"},
		form{"one number", "Cy,100\nAda,$A\nBob,$B\n", both + " !1"},
		form{"words, last", "Ada,$A\nBob,$B\n\nDi,all on ten\n", both + " !4"},
		form{"percentages", "Cy," + with("%,", second) + "%\nAda,$A\nBob,$B\n", both + " !1"},
		form{"above the header", "Cy,1$A\nname,$T\nAda,$A\nBob,$B\n", both + " !1"},
		form{"after a Markdown table", "|name|entry|\n|-|-|\n|Ada|$a|\n|Bob|$b|\n\nLate entries:\nCy: $a\n", both + " !7"},
		form{"named like values", "name,$T\nMax Points,$B\nAda,$A\n", "Max Points=$B Ada=$A"},
		form{"a heading that counts down", "Kuka,Linnat 10-1\nAda,\"$<A\"\nBob,\"$<B\"\n", both},
		form{"a title with a comma", "Spring cup, 2026\nAda,$A\nBob,$B\n", both},
	)
}

func TestAFirstLineIsATitleOnlyIfItCouldNotBeSomebodys(t *testing.T) {
	under := func(rows, want string, rejected, titles []string) (forms []form) {
		for _, line := range rejected {
			forms = append(forms, form{line, line + "\n" + rows, want + " !1"})
		}
		for _, line := range append(titles, "Spring Cup", "Round 2", "Hello,", "Frühjahrsturnier", "Friday Club\n", "March 2026") {
			forms = append(forms, form{line, line + "\n" + rows, want})
		}
		return forms
	}
	names := []string{"Cy", "cy", "Cy Young", "Cy:", "王伟"}
	titles := []string{"Friday club", "Office Blotto"}
	for _, rows := range []string{"Ada,$A\nBob,$B\n", "Ada $a\nBob $b\n", "Ada: $A\nBob: $B\n"} {
		checkBlotto(t, roster.Options{}, under(rows, both, names, titles)...)
	}
	checkBlotto(t, roster.Options{}, under("Ada - $A\nBob - $B\n", both, []string{"Cy - all on ten"}, titles)...)
	checkBlotto(t, roster.Options{}, form{"no entry has a name", "Maths\n$A\n$B\n", "line 2=$A line 3=$B"})

	game := open(t, throws.Kind(), "")
	const players = "Ada=copier Bob=greedy"
	check(t, game, roster.Options{}, under("Ada,copier\nBob,greedy\n", players, names, nil)...)
	check(t, game, roster.Options{},
		form{"two names", "Cy Young tft\nAda copier\nBob greedy\n", players + " !1"},
		form{"spaces in a player", "Cy red devils\nAda copier\nBob greedy\n", players + " !1"},
		form{"a long name", "Mary Jane van Dyke: tft\nAda: copier\nBob: greedy\n", players + " !1"},
		form{"no colon", "always 5\ncopier\ngreedy\n", "copier=copier greedy=greedy !1"},
		form{"a title", "Our Throws players\nAda copier\nBob greedy\n", players},
	)
	check(t, open(t, sunburn.Kind(), ""), roster.Options{},
		under("Ada "+ship+"3\nBob "+ship2+"4\n", "Ada="+ship+"3 Bob="+ship2+"4", []string{"Cy", "Cy Young GGGSSS 3"}, []string{"Friday club"})...)
}

func TestAWordOverNumbersMarksAHeader(t *testing.T) {
	const tens = "10,10,10,10,10,10,10,10,10,10"
	checkBlotto(t, roster.Options{},
		saved(t, "header-plays.csv", "line 2=$B line 3=0,0,0,15,0,0,26,28,31,0 line 4="+tens),
		form{"the word first", "gewonnen;1;2;3;4;5;6;7;8;9;10\n" + with(";", expand("7,$A\n3,$B\n")), "line 2=$A line 3=$B"},
		form{"counting down", "Kuka,10,9,8,7,6,5,4,3,2,1,voitot\nAda,$<A,7\nBob,$<B,3\n", both},
		form{"between spaces", "1 2 3 4 5 6 7 8 9 10 won\n$a 7\n$b 3\n", "line 2=$A line 3=$B"},
		form{"spaced headings", "name " + with(" ", backwards(towns)) + "\nAda " + with(" ", backwards(first)) + "\nCy x 1 2\n", "Ada=$A !3"},
		form{"totals to come", "1,2,3,4,5,6,7,8,9,10,total_points\n$A\n$B\n", "line 2=$A line 3=$B"},
		form{"values", "name,1,2,3,4,5,6,7,8,10,20\nAda,$A\nBob,$B\n", both},
		form{"values and a total", "2,3,4,5,6,7,8,9,10,11,total\n$A,100\n$B,100\n", "line 2=$A line 3=$B"},
		form{"an entry that rises, with no score", "1,3,5,7,9,11,13,15,17,19,DNF\n$A,7\n$B,3\n", "line 1=1,3,5,7,9,11,13,15,17,19 line 2=$A line 3=$B"},
	)
	for _, f := range []form{
		saved(t, "nine-and-total.csv", "line 2=2,4,6,8,10,12,14,20,24 line 3=0,0,5,5,10,20,20,20,20 line 4=1,1,1,1,16,20,30,15,15"),
		{"a word on each side", "Kuka,1,2,3,voitot\nAda,50,25,25,7\nBob,0,0,100,3\n", "Ada=50,25,25 Bob=0,0,100"},
		{"two rows over one entrant", ",Town 1,Town 2,Town 3\nname,Soldiers,Soldiers,Soldiers\nAda,50,25,25\n", "Ada=50,25,25"},
		{"a merged heading", "Name,Soldiers,,,Total\n,1,2,3\nAda,50,25,25,100\n", "Ada=50,25,25"},
		{"the game's word", "Castle,1,2,3\nAda,50,25,25\nBob,0,0,100\n", "Ada=50,25,25 Bob=0,0,100"},
	} {
		check(t, sizedBy(t, f, ""), roster.Options{}, f)
	}
}

// checkLabelled reads two entries from lists of results.
func checkLabelled[E any](t *testing.T, game games.Game[E], a, b string, more ...string) {
	t.Helper()
	for _, format := range append(more,
		"N. NAME | Average Score: 31.500 | Submission: ENTRY | W: 2 D: 0 L: 0",
		"Name: NAME | Entry: ENTRY | Score: 3",
		"Score: 3; Player: NAME; Strategy: ENTRY",
		"N) NAME - Entry: ENTRY",
		"NAME, wins: 3, entry: ENTRY, losses: 1",
		"name=NAME entry=ENTRY score=3",
		"#N NAME\tscore: 3.5\tentry: ENTRY",
		"NAME: ENTRY | score: 3",
		"N.  NAME | Punkte: 3 | Wahl: ENTRY",
		"N. NAME | 31.5 | ENTRY",
		"Name: NAME | ENTRY | Score: 3",
	) {
		line := func(n int, name, entry string) string {
			return strings.NewReplacer("NAME", name, "ENTRY", entry, "Name", "Name", "N", strconv.Itoa(n)).Replace(format) + "\n"
		}
		check(t, game, roster.Options{}, form{format, "Results:\n\n" + line(1, "Ada King", a) + line(2, "Cy", "x"+a) + line(3, "Bob", b), "Ada King=" + a + " Bob=" + b + " !4"})
	}
}

func TestLabelledResults(t *testing.T) {
	game := open(t, blotto.Kind(), "")
	check(t, game, roster.Options{}, saved(t, "labelled-results.txt", "Ada=$B Bo=0,0,0,15,0,0,26,28,31,0 Cy=10,10,10,10,10,10,10,10,10,10"))
	check(t, game, roster.Options{}, form{"names with marks", "King, Ada: $A\nBob - the best: [$B] | score: 3\n", "King, Ada=$A Bob - the best=$B"})
	check(t, game, roster.Options{}, form{"odd names", "1. 007 | Mean Score: 3 | Entry: $A\n2. Smith, Jr. | Mean Score: 2 | Entry: $B\n", "007=$A Smith, Jr.=$B"})
	checkLabelled(t, game, first, second, "Rank N: NAME, score 31.5, entry (ENTRY)", "N. NAME [ENTRY] 2-0-1", "NAME (31.5 points) [ENTRY] W: 2")
	checkLabelled(t, open(t, hockey.Kind(), ""), team, team, "N. NAME | Goals: 3 | Team: [ENTRY] | W: 1")
	checkLabelled(t, open(t, sunburn.Kind(), ""), ship+"3", ship2+"16", "N. NAME | Ship: ENTRY | Wins: 3")
	checkLabelled(t, open(t, throws.Kind(), ""), "always:100", "reddevils/stay=off")
}

func TestAnIDSaysWhoIsWho(t *testing.T) {
	game := open(t, blotto.Kind(), "")
	const apart = "Ada=$A Ada (2)=$B"
	check(t, game, roster.Options{Keep: roster.KeepLast},
		saved(t, "same-name.csv", "Wei Chen=0,0,0,15,19,1,1,1,32,31 Ada Ng=10,10,10,10,10,10,10,10,10,10 Wei Chen (2)=2,4,5,7,9,11,13,15,16,18 Ben Patel=1,1,1,1,1,17,18,19,20,21"),
		form{"a number", "Student number,Name,$T\n1,Ada,$A\n2,Ada,$B\n", apart},
		form{"one word", "Name,studentId,entry\nAda,s1,$a\nAda,s2,$b\n", apart},
		form{"a question", "What is your student ID? (8 digits),Name,entry\n1,Ada,$a\n2,Ada,$b\n", apart},
		form{"another id", "Badge ID,Name,entry\nA17,Ada,$a\nB22,Ada,$b\n", apart},
		form{"a plain id", "ID,Name,entry\n4711,Ada,$a\n5023,Ada,$b\n", apart},
		form{"a user name", "Username,Name,entry\nak1,Ada,$a\nal2,Ada,$b\n", apart},
		form{"a shared address", "Pupil ID,Email,Name,entry\n7,mum@example.org,Ada,$a\n8,mum@example.org,Bob,$b\n", both},
		form{"a name typed two ways", "Student ID,Name,entry\n007,A. King,$b\n7,Ada,$a\n", "Ada=$A"},
		form{"an id once", "Student ID,Name,entry\n7,Ada,$b\n,Ada,$a\n", "Ada=$A"},
		form{"no id", "Student ID,Name,entry\nn/a,Ada,$a\nN/A,Bob,$b\n", both},
		form{"a form's count of responses", "ID,Name,entry\n1,Ada,$b\n2,Ada,$a\n", "Ada=$A"},
		form{"a response's id", "Response ID,Name,entry\n4711,Ada,$b\n5023,Ada,$a\n", "Ada=$A"},
		form{"names them", "Student ID,entry\n20270011,$b\n20270452,$b\n20270011,$a\n", "20270452=$B 20270011=$A"},
		form{"names one", "Student ID,Name,entry\n7,Ada,$a\n8,,$b\n", "Ada=$A 8=$B"},
	)
	check(t, game, roster.Options{}, form{"names them", "id,$T\n1,$A\n2,$B\n", "1=$A 2=$B"})
}

func TestTimestampsInOtherLanguages(t *testing.T) {
	game, options := open(t, blotto.Kind(), ""), roster.Options{Keep: roster.KeepLast}
	const latest = "Bob=8,10,10,10,10,10,10,10,10,12 Ada=7,10,10,10,10,10,10,10,10,13"
	check(t, game, options, saved(t, "timestamps-ja.csv", latest), saved(t, "timestamps-minus.csv", latest))
	stamped := func(earlier, later, want string) form {
		return form{later, fmt.Sprintf("Aika;name;entry\n%s;Ada;$A\n%s;Ada;$B\n", later, earlier), want}
	}
	for _, marks := range []string{"午前 午後", "上午 下午", "오전 오후", "vorm. nachm.", "a.m. p.m.", "π.μ. μ.μ.", "ÖÖ ÖS", "SA CH", "fm em", "ap. ip.", "de. du.", "dop. odp.", "ص م", "ДП ПП", "पूर्वाह्न अपराह्न"} {
		am, pm, _ := strings.Cut(marks, " ")
		for _, format := range []string{"2026/03/04 %[1]s %[2]s GMT+9", "2026/03/04 %[2]s%[1]s", "2026. 3. 4. %[2]s %[1]s", "%[1]s %[2]s 24/03/2026"} {
			at := func(clock, mark string) string { return fmt.Sprintf(format, clock, mark) }
			check(t, game, options, stamped(at("9:05:01", am), at("1:05:01", pm), "Ada=$A"), stamped(at("12:30:00", am), at("1:05:01", am), "Ada=$A"))
		}
	}
	for _, zone := range []string{"MEZ", "OEZ", "МСК", "UTC−03:30", "日本標準時", "heure normale de l’Est", "Europe/Paris", "GMT+0100 (Mitteleuropäische Normalzeit)"} {
		check(t, game, options, stamped("2026/03/04 9:05:01 AM "+zone, "2026/03/04 1:05:01 PM "+zone, "Ada=$A"))
	}
	check(t, game, options,
		stamped("2026/10/25 2:45:00 MESZ", "2026/10/25 2:15:00 MEZ", "Ada=$A"),
		stamped("2026-03-04 11:00 EST", "2026-03-04 9:00 PST", "Ada=$A"),
		stamped("2026-03-04 11:00 UTC", "2026-03-04 9:00 UTC−5", "Ada=$A"),
		stamped("2026年3月4日 9時05分", "2026年3月4日 午後1時05分", "Ada=$A"),
		stamped("4 mars 2026 à 9h05", "1 août 2026 à 8h00", "Ada=$A"),
		stamped("4. März 2026 um 09:05 Uhr", "4. Mai 2026 um 08:00 Uhr", "Ada=$A"),
		stamped("4 de marzo de 2026, 9:05 a.\u00a0m.", "4 de marzo de 2026, 1:05 p.\u00a0m.", "Ada=$A"),
		stamped("2026/03/04 9:05 asubuhi", "2026/03/06 1:05 mchana", "Ada=$A"),
		stamped("2026/03/04 9:05 asubuhi", "2026/03/04 1:05 mchana", `error: depends on what "asubuhi" means`),
	)
}

// sheetOf returns a workbook with Ada's entry for three towns. A number in quotes is a text cell.
func sheetOf(t *testing.T, numbers string) string {
	row := func(cells string) (xml string) {
		for cell := range strings.SplitSeq(cells, ",") {
			if text, ok := strings.CutPrefix(cell, `"`); ok {
				xml += `<c t="inlineStr"><is><r><t>` + strings.TrimSuffix(text, `"`) + `</t></r><rPh><t>guide</t></rPh></is></c>`
			} else {
				xml += "<c><f>1</f><v>" + cell + "</v></c>"
			}
		}
		return "<row>" + xml + "</row>"
	}
	book, err := io.ReadAll(withSheet(t, "<worksheet><sheetData>"+row(`"name",1,2,3`)+row(`"Ada",`+numbers)+"</sheetData></worksheet>", 0))
	if err != nil {
		t.Fatal(err)
	}
	return string(book)
}

func TestAWorkbooksLastDigitIsNotASoldier(t *testing.T) {
	thirds := saved(t, "thirds.xlsx", "Ada=33.3333333333333,33.3333333333333,33.3333333333333 Bo=16.6666666666666,16.6666666666666,66.6666666666666 Cy=34,33,33")
	check(t, sizedBy(t, thirds, "riddler"), roster.Options{}, thirds,
		form{"the rest", sheetOf(t, "99.8,0,0.20000000000000284"), "Ada=99.8,0,0.2"},
		form{"nothing left", sheetOf(t, "50,50,-1.4210854715202004E-14"), "Ada=50,50,0"},
		form{"saved with 15 digits", sheetOf(t, "16.6666666666667,16.6666666666667,66.6666666666667"), "Ada=16.6666666666666,16.6666666666667,66.6666666666667"},
		form{"really over", sheetOf(t, "50.000000001,25,25"), "error: adds up to 100.000000001"},
		form{"over, with thirds", sheetOf(t, "33.333333333333336,33.333333333333336,33.3333334"), "error: adds up to 100.00000006"},
		form{"long text", sheetOf(t, `"5.00000000000000000001",5,90`), "error: adds up to 100.00000000000000000001"},
		form{"text", sheetOf(t, `"5.000000000000001",5,90`), "error: adds up to 100.000000000000001"},
		form{"text that fits", sheetOf(t, `"5.000000000000001",5,89`), "Ada=5.000000000000001,5,89"},
	)
	exact := sizedBy(t, thirds, "tournament", games.Setting{Key: "fractions", Value: "true"})
	check(t, exact, roster.Options{}, form{"every soldier", sheetOf(t, "33.333333333333336,33.333333333333336,33.333333333333336"), "Ada=33.3333333333334,33.3333333333333,33.3333333333333"})
	check(t, open(t, blotto.Kind(), "riddler"), roster.Options{Strict: true}, saved(t, "text-cells.xlsx", "Ada=5.00000000000000000001,5,10,10,10,10,10,10,10,10 Bob=5,5,10,10,10,10,10,10,10,10"))
}

func TestOddWorkbooks(t *testing.T) {
	for name, note := range map[string]string{"long-sheet-name.xlsx": "", "hidden-row.xlsx": "file: line 3: hidden in the workbook"} {
		r, err := read(open(t, blotto.Kind(), ""), saved(t, name, "").file, roster.Options{Strict: true})
		if err != nil {
			t.Fatal(name, err)
		}
		if notes := strings.Join(r.Notes, "\n"); len(r.Entrants) != 4 || !strings.HasPrefix(notes, note) || note == "" && notes != "" {
			t.Errorf("%s: got %d entrants and notes %q", name, len(r.Entrants), notes)
		}
	}
}

func TestWrittenCSVReadsBackWithAMark(t *testing.T) {
	for _, header := range [][]string{{"name", "entry"}, nil} {
		file := bytes.NewBufferString("\ufeff")
		if err := roster.WriteCSV(file, header, [][]string{{"Chloé; 大輝", first}, {"=Björn", second}}); err != nil {
			t.Fatal(err)
		}
		for _, options := range []roster.Options{{Strict: true}, {Encoding: "windows-1252"}} {
			check(t, open(t, blotto.Kind(), ""), options, form{"marked", file.String(), "Chloé; 大輝=$A =Björn=$B"})
		}
	}
}
