package roster_test

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/contender/contender/games"
	"github.com/contender/contender/games/blotto"
	"github.com/contender/contender/games/hockey"
	"github.com/contender/contender/games/roster"
	"github.com/contender/contender/games/sunburn"
)

// Test files are written with these placeholders. The lower-case ones use spaces, and $< is backwards.
const (
	first  = "0,0,0,0,0,0,25,25,25,25"
	second = "3,5,8,10,13,1,26,30,2,2"
	towns  = "Town 1,Town 2,Town 3,Town 4,Town 5,Town 6,Town 7,Town 8,Town 9,Town 10"
	ship   = "GLMDSSMGLSDSMLGMLSDS"
	ship2  = "MMMMMMMMMMSSSSSSSSSD"
	team   = "9,9,9,9,9,8,8,8,8,8,1,1,1,1,1"
	both   = "Ada=" + first + " Bob=" + second
)

func backwards(list string) string {
	parts := strings.Split(list, ",")
	slices.Reverse(parts)
	return strings.Join(parts, ",")
}

func with(separator, text string) string { return strings.ReplaceAll(text, ",", separator) }

func expand(text string) string {
	if strings.HasPrefix(text, "PK") { // a workbook
		return text
	}
	return strings.NewReplacer("$A", first, "$B", second, "$T", towns, "$a", with(" ", first), "$b", with(" ", second),
		"$<A", backwards(first), "$<B", backwards(second), "$<T", backwards(towns)).Replace(text)
}

func open[E any](t testing.TB, kind games.Kind[E], set string, settings ...games.Setting) games.Game[E] {
	t.Helper()
	game, err := kind.Open(games.RuleChoice{Set: set, Settings: settings})
	if err != nil {
		t.Fatal(err)
	}
	return game
}

func read[E any](game games.Game[E], contents string, options roster.Options) (*roster.Roster[E], error) {
	file, err := roster.Load("file", strings.NewReader(contents), options)
	if err != nil {
		return nil, err
	}
	return roster.Read(file, game)
}

// summary lists the entrants as name=entry, then the rejected lines as !line.
func summary[E any](game games.Game[E], r *roster.Roster[E]) string {
	var parts []string
	for _, e := range r.Entrants {
		parts = append(parts, e.Name+"="+game.Format(e.Entry))
	}
	for _, rejection := range r.Rejected {
		parts = append(parts, fmt.Sprint("!", rejection.Line))
	}
	return strings.Join(parts, " ")
}

// A form is a file and its summary, or after "error: " a part of its error.
type form struct {
	name, file, want string
}

func check[E any](t *testing.T, game games.Game[E], options roster.Options, forms ...form) {
	t.Helper()
	for _, f := range forms {
		r, err := read(game, expand(f.file), options)
		wantErr, fails := strings.CutPrefix(f.want, "error: ")
		switch {
		case err != nil && (!fails || !strings.Contains(err.Error(), wantErr)):
			t.Errorf("%s: got error %v\nwant %s", f.name, err, f.want)
		case err == nil && summary(game, r) != expand(f.want):
			t.Errorf("%s: got %s\nwant %s\n%s\n%v", f.name, summary(game, r), expand(f.want), r.Layout, r.Rejected)
		}
	}
}

// checkBlotto checks under both rule sets, since riddler's accepts far more of a misread.
func checkBlotto(t *testing.T, options roster.Options, forms ...form) {
	t.Helper()
	for _, set := range []string{"tournament", "riddler"} {
		t.Run(set, func(t *testing.T) { check(t, open(t, blotto.Kind(), set), options, forms...) })
	}
}

func TestSavedFiles(t *testing.T) {
	game := open(t, blotto.Kind(), "")
	const rest = " Chloé=0,1,2,16,21,3,2,1,32,22 大輝=0,0,0,0,0,0,0,0,0,100"
	clean := "Ada=" + first + " Björn=" + second + rest
	paths, _ := filepath.Glob("testdata/same-*")
	if len(paths) == 0 {
		t.Fatal("no test files")
	}
	wants := map[string]string{"testdata/clean.csv": clean, "testdata/some-invalid.csv": clean + " !3 !5 !6 !8 !10 !11"}
	for _, path := range paths {
		wants[filepath.ToSlash(path)] = clean
	}
	wants["testdata/same-no-header-bom.csv"] = strings.NewReplacer("Ada", "line 1", "Björn", "line 2", "Chloé", "line 3", "大輝", "line 4").Replace(clean)
	for path, want := range wants {
		file, err := roster.Open(path, roster.Options{})
		if err != nil {
			t.Fatal(err)
		}
		r, err := roster.Read(file, game)
		if err != nil {
			t.Error(err)
		} else if got := summary(game, r); got != want || len(r.Notes) > 0 {
			t.Errorf("%s: got %s with notes %q, want %s", path, got, r.Notes, want)
		}
	}
}

func TestSeparators(t *testing.T) {
	table := expand("name,$T\nAda,$A\nBob,$B\n")
	checkBlotto(t, roster.Options{},
		form{"tabs", with("\t", table), both},
		form{"bars", with("|", table), both},
		form{"spaces after commas", with(", ", table), both},
		form{"aligned", with("   ", table), both},
		form{"single spaces", with(" ", table), both},
		form{"single spaces, backwards", with(" ", expand("name,$<T\nAda,$<A\nBob,$<B\n")), both},
		form{"all quoted", `"` + strings.TrimSuffix(strings.ReplaceAll(with(`","`, table), "\n", "\"\n\""), `"`), both},
		form{"sep line", "sep=~\n" + with("~", table), both},
		form{"trailing separators", strings.ReplaceAll(table, "\n", ",,\n") + ",,,\n", both},
		form{"rows in quotes", "\"name,$<T\"\n\"Ada,$<A\"\n\"Bob,$<B\"\n", both},
		form{"entries with commas between semicolons", "name;entry\nAda;$A\nBob;$B\n", both},
		form{"entries with commas between tabs", "Ada\t$A\nBob\t$B\n", both},
		form{"entries without quotes", "name,entry\nAda,$A\nBob,\"$B\"\n", both},
		form{"lists without quotes", "name,entry,comment\nAda,[$A],hi\nBob,[$B]\n", both},
		form{"code fence", "```csv\n" + table + "```\n", both},
		form{"Markdown", "# Entries\n\n| Name | Entry |\n|---|:-:|\n| **Ada** | `$A` |\n| Bob | $b |\n\nThanks, all.\n", both},
		form{"Markdown with towns", "| name | " + with(" | ", backwards(towns)) + " |\n|-|-|\n" + with("|", expand(",Ada,$<A,\n,Bob,$<B,\n")), both},
	)
}

func TestHeaders(t *testing.T) {
	numbered := func(format string) string {
		var headings []string
		for n := 10; n >= 1; n-- {
			headings = append(headings, strings.NewReplacer("N", fmt.Sprint(n), "M", fmt.Sprint(11-n), "Z", fmt.Sprint(n-1)).Replace(format))
		}
		return "name," + strings.Join(headings, ",") + "\nAda,$<A\nBob,$<B\n"
	}
	checkBlotto(t, roster.Options{},
		form{"short", numbered("tN"), both},
		form{"bare", numbered("N"), both},
		form{"from 0", numbered("town_Z"), both},
		form{"form grid", numbered("How many? [Castle N]"), both},
		form{"question numbers", numbered("QM. Town N"), both},
		form{"values", numbered("Town N (M points)"), both},
		form{"ordinals", numbered("Nth town"), both},
		form{"words", "name,Town ten,Town nine,Town eight,Town seven,Town six,Town five,Town four,Town three,Town two,Town one\nAda,$<A\nBob,$<B\n", both},
		form{"sorted as text", "name,T1,T10,T2,T3,T4,T5,T6,T7,T8,T9\nAda,0,25,0,0,0,0,0,25,25,25\nBob,3,2,5,8,10,13,1,26,30,2\n", both},
		form{"misspelt", strings.Replace(numbered("Town N"), "Town 10", "Twon 10", 1), both},
		form{"named towns", "Wer,Aa,Bb,Cc,Dd,Ee,Ff,Gg,Hh,Ii,Jj\nAda,$A\nBob,$B\n", both},
		form{"question headings", "Q1,Q2,Q3,Q4,Q5,Q6,Q7,Q8,Q9,Q10,Q11\nAda,$A\nBob,$B\n", both},
		form{"empty corner", ",1,2,3,4,5,6,7,8,9,10\nAda,$A\nBob,$B\n", both},
		form{"two rows", "Name,Towns\n,10,9,8,7,6,5,4,3,2,1\nAda,$<A\nBob,$<B\n", both},
		form{"merged heading", "Name,Strategy,,,,,,,,,,Total\nAda,$A,100\nBob,$B,100\n", both},
		form{"commented", "# name,$<T\nAda,$<A\nBob,$<B\n", both},
		form{"details above", "Report,Spring 2026\nDate,2026-03-14\nRows,2\n\nname,$T\nAda,$A\nBob,$B\n", both},
		form{"values above", "Points,1,2,3,4,5,6,7,8,9,10\nname,$T\nAda,$A\nBob,$B\n", both},
		form{"values below", "name,$T\nPoints,1,2,3,4,5,6,7,8,9,10\nAda,$A\nBob,$B\n", both},
		form{"an entry above", "Cy,$A\nname,$T\nAda,$A\nBob,$B\n", both + " !1"},
		form{"units", "name,$T\n" + strings.Repeat(",men", 10) + "\nAda,$A\nBob,$B\n", both},
		form{"repeated", "name,$T\nAda,$A\n\ufeffname,$T\nBob,$B\n", both},
		form{"repeated in another order", "name,$T\nAda,$A\n$<T,name\n$<B,Bob\n", both},
		form{"another table", "name,$T\nAda,$A\nplayer,$<T\nBob,$<B\n", "error: line 3 starts another table"},
		form{"a town twice", strings.Replace(numbered("Town N"), "Town 4", "Town 3", 1), "error: has number 3 twice"},
		form{"a town missing", "name," + strings.Replace(towns, "Town 7,", "", 1) + "\nAda,0,0,0,0,0,25,25,25,25\n", "error: lacks number 7"},
		form{"more towns", "$T,Town 11\n$A,0\n", "error: numbers 11 columns"},
		form{"header only", "name,$T\n", "error: no entries"},
		form{"towns in rows", "Town,Ada,Bob\nTown 1,0,3\nTown 2,0,5\nTown 3,0,8\nTown 4,0,10\nTown 5,0,13\nTown 6,0,1\nTown 7,25,26\nTown 8,25,30\nTown 9,25,2\nTown 10,25,2\nTotal,100,100\n", both},
	)
}

func TestColumns(t *testing.T) {
	const unnamed = "line 1=$A line 2=$B"
	checkBlotto(t, roster.Options{},
		form{"ids", "1,$A\n2,$B\n", unnamed},
		form{"totals", "$A,100\n$B,100\n", unnamed},
		form{"everything, no header", "1,3/14/2026 9:00,ada@example.org,Ada,$A,100,I like it\n2,3/14/2026 9:05,bob@example.org,Bob,$B,100,\n", both},
		form{"names last", "$A,Ada\n$B,Bob\n", both},
		form{"comments are not names", "$T,Why?\n$A,Ada\n$B,Bob\n", "line 2=$A line 3=$B"},
		form{"given and family names", "Last name,First name,entry\nKing,Ada,$a\n", "Ada King=$A"},
		form{"age", "name,Age,$T\nAda,36,$A\nBob,0,$B\n", both},
		form{"an entry in a comment", "name,entry,comment\nAda,$a,$b\nBob,$b,$a\n", both},
		form{"the same entry twice", "name,entry,$T\nAda,$a,$A\nBob,$b,$B\n", both},
		form{"two entries", "name,first,second\nAda,$a,$b\nBob,$b,$a\n", "error: Options.Columns=2 or Options.Columns=3"},
		form{"two sets of towns", "name,$T," + strings.ReplaceAll(towns, "Town", "Old") + "\nAda,$A,$B\n", "error: Options.Columns=2-11 or Options.Columns=12-21"},
		form{"one number too many", "$A,0\n$B,0\n$A,0\n", "error: 11 numbers"},
		form{"a lone row with one too many", "$B,7\n", "error: 11 numbers"},
		form{"too few", "50,25,25\n20,40,40\n", "error: 3 numbers"},
		form{"a long row", "name,$T\nAda,$A\nCy,$A,5\nBob,$B\n", both + " !3"},
		form{"a long row without a header", "$A\n$B\n0,$A\n", unnamed + " !3"},
		form{"an empty cell", "name,$T\nAda,$A\nCy,,0,0,0,0,0,25,25,25,25\nBob,$B\n", both + " !3"},
		form{"two numbers in a cell", "name,$T\nAda,$A\nCy,0 0,0,0,0,0,25,25,25,25,\nBob,$B\n", both + " !3"},
		form{"zeros left blank", "name,$T\nAda,,,,,,,25,25,25,25\nBob,$B\nCy,100\n", both + " Cy=100,0,0,0,0,0,0,0,0,0"},
	)
}

func TestFiller(t *testing.T) {
	const table = "name,$T\nAda,$A\nBob,$B\n"
	checkBlotto(t, roster.Options{},
		form{"totals", table + "Total,3,5,8,10,13,1,51,55,27,27\n", both},
		form{"averages", table + "\nAverage,1.5,2.5,4,5,6.5,0.5,25.5,27.5,13.5,13.5\nExported by a form on 14 March\n", both},
		form{"an entrant called Average", table + "Average,$A\n", both + " Average=$A"},
		form{"an invalid last row", table + "Max,1,2\n", both + " !4"},
		form{"a name alone", table + "Cy\n", both + " !4"},
		form{"an invalid total in the middle", "name,$T\nAda,$A\nTotal,1,2\nBob,$B\n", both + " !3"},
		form{"comments", "# entries\nname,$T\nAda,$A\n# Cy,$A\n// later\nBob,$B\n", both},
		form{"a name with a hash", "name,$T\n#1 fan,$A\n#2 fan,1,2\n", "#1 fan=$A !3"},
		form{"a title and no header", "Spring Blotto 2026\nAda,$A\nBob,$B\n", both},
		form{"an invalid first row", "Cy,1,2,3\nAda,$A\nBob,$B\n", both + " !1"},
		form{"a last line of junk", "Ada,$A\nBob,$B\njunk\n", both + " !3"},
	)
}

func TestLines(t *testing.T) {
	checkBlotto(t, roster.Options{},
		form{"cells of several lines", "name,entry,why\r\nAda,$a,\"one\r\ntwo\rthree\"\rCy,1\n\nBob,$b\rDi,2", both + " !5 !8"},
		form{"an unclosed quote", "name,$T,why\nAda,$A,\"oh\nBob,$B,no\n", both},
		form{"an unclosed quote, then a closed one", "name,$T,why\nAda,$A,\"oh\nBob,$B,\"no\"\n", both},
		form{"an unclosed quote in an entry", "name,entry\nAda,\"$A\"\nCy,\"1,2\nBob,\"$B\"\n", both + " !3"},
		form{"quotes within a cell", "name,entry\n\"Ada\" King,$a\nBob 6\",$b\n", `"Ada" King=$A Bob 6"=$B`},
	)
}

func TestTypedLines(t *testing.T) {
	checkBlotto(t, roster.Options{},
		form{"mail", "From: someone@example.org\nSubject: entries\n\nHi all,\n\n> Ada: $A\n> Bob: $b\n\nThanks,\nCy\n", both},
		form{"lists", "1. Ada - $A\n2) Bob = [$B].\n", both},
		form{"spaces", "Ada $a\nBob\t$b  # a guess\n", both},
		form{"names last", "$a Ada\n$B (Bob)\n", both},
		form{"numbered names", "Player 1 $a\nR2D2: $b\nAgent 7, $a\n42: $B", "Player 1=$A R2D2=$B Agent 7=$A 42=$B"},
		form{"with and without names", "Ada,$A\n$B\n", "Ada=$A line 2=$B"},
		form{"addresses", "Ada <ada@example.org>: $A\nbob@example.org: $B\n", "Ada=$A line 2=$B"},
		form{"one too many", "Ada: $A\nCy: 0,$A\nDi 0 $a\n0 $a\nEd,0,$A\nBob: $B\n", both + " !2 !3 !4 !5"},
		form{"all with one too many", "Ada: 0,$A\nBob: 0,$B\n", "error: 11 numbers"},
		form{"no idea", "Cy: no idea\nAda: $A\nBob: $B\nDi: none\n", both + " !1 !4"},
		form{"wide digits", "Ada：０，０，０，０，０，０，２５，２５，２５，２５\nBob: $B\n", both},
		form{"one line", "$A", "line 1=$A"},
	)
}

func TestJSON(t *testing.T) {
	checkBlotto(t, roster.Options{},
		form{"arrays", "[[$A],\n[1],\n[],\n[$B]]", "line 1=$A line 4=$B !2 !3"},
		form{"on one line", "[[$A],[1],[$B]]", "line 1=$A line 3=$B !2"},
		form{"strings", `["$A", "$b"]`, "line 1=$A line 2=$B"},
		form{"one entry", "[$A]", "line 1=$A"},
		form{"lines of lists", "[$A]\n[$B]\n", "line 1=$A line 2=$B"},
		form{"pairs", `[["Ada",[$A]],["Bob","$B"]]`, both},
		form{"objects", `[{"name":"\u0041da","entry":[$A]}, null, {"entry":"$B","name":"Bob","x":{"y":[{}]}}]`, both + " !2"},
		form{"towns", `[{"name":"Ada","towns":{"10":25,"9":25,"8":25,"7":25,"6":0,"5":0,"4":0,"3":0,"2":0,"1":0}}]`, "Ada=$A"},
		form{"by name", `{"Ada":[$A],"Bob":"$B"}`, both},
		form{"a name twice", `{"Ada":[$A],"Ada":[$B]}`, "Ada=$A Ada (2)=$B"},
		form{"wrapped", `{"title":"x","tags":["a"],"data":{"rows":[{"player":"Ada","army":[$A]}]}}`, "Ada=$A"},
		form{"JSON lines", "{\"name\":\"Ada\",\"entry\":\"$A\"}\n{\"name\":\"Bob\",\"entry\":\"$B\"}\n", both},
		form{"standings", `{"melee":[{"entry":"$A"}],"standings":[{"place":1,"name":"Ada","entry":"$A"},{"place":2,"name":"Bob","entry":"$B"}]}`, both},
		form{"teams", `{"standings":[{"name":"T","entry":"x + y","members":["Ada","Bob"],"entries":["$A","$B"]}]}`, both},
		form{"mix", `{"best_reply":"$B","mix":[{"entry":"$A","weight":1}]}`, "line 1=$A"},
		form{"counter", `{"entry":"$A","wins":3,"rejected":[{"line":1,"reason":"x"}]}`, "line 1=$A"},
		form{"pasted", "// entries\n```json\n[\n[$A]]\n```\n", "line 4=$A"},
		form{"two lists", `{"old":[[$A]],"new":[[$B]]}`, "error: Options.Sheet"},
		form{"cut short", "[\n[$A],\n[1,", "error: line 3: this is not valid JSON"},
		form{"empty", "[]", "error: no entries"},
	)
}

func TestNumbers(t *testing.T) {
	const halves = "Ada=0.5,9.5,0,0,0,0,0,0,0,90"
	check(t, open(t, blotto.Kind(), "riddler"), roster.Options{},
		form{"decimal commas", "Ada;0,5;9,50;0;0;0;0;0;0;0;90\n", halves},
		form{"decimal commas in quotes", "Ada,\"0,5\",\"9,5\",0,0,0,0,0,0,0,90\n", halves},
		form{"decimal commas in one cell", "name\tentry\nAda\t0,5 9,5 0 0 0 0 0 0 0 90\n", halves},
		form{"exponents", "Ada,5E-1,+9.5,0e0,0.0,０,0,0,0,0,9e1\n", halves},
		form{"three decimals", "Ada;33,333;0;0;0;0;0;0;0;0;0\n", "Ada=33.333,0,0,0,0,0,0,0,0,0"},
		form{"counting", "1,2,3,4,5,6,7,8,9,10\n$A\n", "line 1=1,2,3,4,5,6,7,8,9,10 line 2=$A"},
	)
	army := games.Setting{Key: "soldiers", Value: "2000"}
	const grouped, whole = "Ada;1.500;500;0;0;0;0;0;0;0;0\n", "Ada=1500,500,0,0,0,0,0,0,0,0"
	check(t, open(t, blotto.Kind(), "", army), roster.Options{},
		form{"grouped by a point", grouped, whole},
		form{"grouped by a comma", "Ada,\"1,500\",500,0,0,0,0,0,0,0,0\n", whole},
		form{"grouped by a space", "Ada;1\u00a0500;500;0;0;0;0;0;0;0;0\n", whole},
		form{"another total", "name,$T\nAda,$A\nBob,$B\n", "error: most rows add up to 100"},
	)
	loose := open(t, blotto.Kind(), "riddler", army)
	check(t, loose, roster.Options{}, form{"either mark", grouped, "error: Options.Decimal"})
	check(t, loose, roster.Options{Decimal: ','}, form{"told comma", grouped, whole})
	check(t, loose, roster.Options{Decimal: '.'}, form{"told point", grouped, "Ada=1.5,500,0,0,0,0,0,0,0,0"})
}

func TestOptions(t *testing.T) {
	const two = "who,first,second\nAda,$b,$a\nBob,$a,$b\n"
	for _, columns := range []string{"3", "C", "c", "Second"} {
		checkBlotto(t, roster.Options{Columns: columns}, form{columns, two, both})
	}
	for _, columns := range []string{"11-2", "K:B", "K..C,B", "Town 1-Town 10"} {
		checkBlotto(t, roster.Options{Columns: columns}, form{columns, "name,$<T\nAda,$<A\nBob,$<B\n", both})
	}
	checkBlotto(t, roster.Options{Columns: "1-10"}, form{"a spare column", "$A,0\n$B,0\n", "line 1=$A line 2=$B"})
	checkBlotto(t, roster.Options{Columns: "secnod"}, form{"a slip", two, `error: did you mean "second"`})
	checkBlotto(t, roster.Options{Columns: "2-4"}, form{"too few", "Ada,$A\n", "error: lists 3 columns"})
	checkBlotto(t, roster.Options{Columns: "2-99"}, form{"too far", "Ada,$A\n", "error: no column 99"})
	checkBlotto(t, roster.Options{NameColumn: "id"}, form{"ids", "id,name,entry\n7,Ada,$a\n", "7=$A"})
	checkBlotto(t, roster.Options{NameColumn: "none"}, form{"no names", "name,entry\nAda,$a\n", "line 2=$A"})
	checkBlotto(t, roster.Options{Header: "1"}, form{"a header", "10,9,8,7,6,5,4,3,2,1\n$<A\n", "line 2=$A"})
	checkBlotto(t, roster.Options{Header: "none"}, form{"no header", "name,$T\nAda,$A\n", "Ada=$A !1"})
	checkBlotto(t, roster.Options{Strict: true}, form{"strict", "Ada,$A\nCy,1,2\nBob,$B\n", "error: file: line 2: "})
	checkBlotto(t, roster.Options{},
		form{"90% invalid", "$A\n" + strings.Repeat("1,2\n", 9), "line 1=$A !2 !3 !4 !5 !6 !7 !8 !9 !10"},
		form{"hopeless", "name,$T\n" + strings.Repeat("Cy\n", 20_001), "error: in the first 20000 rows"},
		form{"over 90% invalid", "name,$T\nAda,$A\n" + strings.Repeat("Cy,1,2\n", 10), "error: 10 of its 11 rows"},
	)
}

func TestGenes(t *testing.T) {
	game := open(t, sunburn.Kind(), "")
	const want = "Ada=" + ship + "16 Bob=" + ship2 + "2"
	fill := strings.NewReplacer("$1", ship, "$2", ship2).Replace
	slots := ""
	for n := range 20 {
		slots += fmt.Sprint(",Slot ", n+1)
	}
	spread := func(gene string) string { return strings.Join(strings.Split(gene, ""), ",") }
	check(t, game, roster.Options{},
		form{"one cell", fill("name,ship\nAda,$116\nBob,$22\n"), want},
		form{"with a range", fill("id,Preferred range,Name,Gene,size\n1,16,Ada,$1,5\n2,2.0,Bob,$2,6\n"), want},
		form{"with a range, no header", fill("1;Ada;$1;16\n2;Bob;$2;2\n"), want},
		form{"a range in either place", fill("name,gene,range\nAda,$116,\nBob,$22,2\n"), want},
		form{"two ranges", fill("Ada,$1,16,3\nBob,$2,2,9\n"), "error: Options.Columns"},
		form{"a column a slot", "name" + slots + ",range\nAda," + spread(ship) + ",16\nBob," + spread(ship2) + ",2\n", want},
		form{"typed", fill("Our ships\nAda: $1 16\nBob $2, 2\n"), want},
		form{"an invalid first row", fill("Cy,X$13\nAda,$116\nBob,$22\n"), want + " !1"},
		form{"a gene too long", fill("Ada: $116\nGLMDS $1 3\nBob: $22\n"), want + " !2"},
		form{"another game's", "name,$T\nAda,$A\n", "error: another game"},
	)
	file, err := roster.Open("testdata/sunburn-typed.txt", roster.Options{})
	if err != nil {
		t.Fatal(err)
	}
	r, err := roster.Read(file, game)
	if err != nil || strings.Count(summary(game, r), "="+ship+"16") != 5 {
		t.Errorf("one gene typed five ways: got %v, %v", r, err)
	}
}

func TestTeams(t *testing.T) {
	heads := func(prefix string, n int) (s string) {
		for i := range n {
			s += fmt.Sprint(",", prefix, i+1)
		}
		return s
	}
	check(t, open(t, hockey.Kind(), ""), roster.Options{},
		form{"players", "Team" + heads("Player ", 15) + "\nAda," + team + "\n", "Ada=" + team},
		form{"a team in a cell", "coach,team\nAda,\"" + team + "\"\n", "Ada=" + team},
		form{"positions", "name" + heads("F", 9) + heads("D", 6) + "\nAda," + team + "\n", "Ada=" + team},
		form{"lines", "name" + heads("Line ", 3) + "\nAda,9 9 9 9 9,8 8 8 8 8,1 1 1 1 1\n", "Ada=" + team},
		form{"dashes", "Ada: " + with("-", team), "Ada=" + team},
		form{"another game's", "name,$T\nAda,$A\n", "error: another game"},
	)
}
