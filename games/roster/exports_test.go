package roster_test

import (
	"fmt"
	"io"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/contender/contender/games"
	"github.com/contender/contender/games/blotto"
	"github.com/contender/contender/games/roster"
	"github.com/contender/contender/games/sunburn"
)

// headings puts each word into a format, and joins them with commas.
func headings(format, words string) string {
	var list []string
	for word := range strings.FieldsSeq(words) {
		list = append(list, fmt.Sprintf(format, word))
	}
	return strings.Join(list, ",")
}

func TestTownsCountedWithoutASeries(t *testing.T) {
	const rows = "\nAda,$<A\nBob,$<B\n"
	named := "J (10 points),I (9 points),H (8 points),G (7 points),F (6 points),E (5 points),D (4 points),C (3 points),B (2 points),A (1 point)"
	checkBlotto(t, roster.Options{},
		form{"one cell, counting down", "name,Towns 10 to 1\nAda,\"$<A\"\nBob,\"$<B\"\n", both},
		form{"one cell, counting up", "name,Towns 1 to 10\nAda,\"$A\"\nBob,\"$B\"\n", both},
		form{"Roman", "name," + headings("Castle %s", "X IX VIII VII VI V IV III II I") + rows, both},
		form{"ordinals", "name," + headings("%s town", "Tenth Ninth Eighth Seventh Sixth Fifth Fourth Third Second First") + rows, both},
		form{"words", "name," + headings("Soldiers for town %s", "ten nine eight seven six five four three two one") + rows, both},
		form{"full width", "name," + headings("城%s", "１０ ９ ８ ７ ６ ５ ４ ３ ２ １") + rows, both},
		form{"by their points", "name," + named + rows, both},
		form{"spaced", with(" ", expand("name,10,9,8,7,6,5,4,3,2,1"+rows)), both},
		form{"spaced, in order", "name 1 2 3 4 5 6 7 8 9 10\nAda $a\nBob $b\n", both},
		form{"on its side", "Town,Ada,Bob\n10,25,2\n9,25,2\n8,25,30\n7,25,26\n6,0,1\n5,0,13\n4,0,10\n3,0,8\n2,0,5\n1,0,3\n", both},
		form{"letters", "name,J,I,H,G,F,E,D,C,B,A" + rows, both},
		form{"questions", "name,Q1: 10-point town,Q2: 9,Q3: 8,Q4: 7,Q5: 6,Q6: 5,Q7: 4,Q8: 3,Q9: 2,Q10: 1" + rows, both},
		form{"numbers under words", "name" + strings.Repeat(",Town", 10) + "\n,10,9,8,7,6,5,4,3,2,1" + rows, both},
		form{"numbers over words", ",$<T\nname" + strings.Repeat(",Soldiers", 10) + rows, both},
		form{"typed, with a label", "Town: 10 9 8 7 6 5 4 3 2 1\nAda: $<A\nBob: $<B\n", both},
		form{"typed, with none", with(" ", expand("10,9,8,7,6,5,4,3,2,1"+rows)), both},
		form{"JSON columns", `{"columns":["name",` + headings("%q", "t10 t9 t8 t7 t6 t5 t4 t3 t2 t1") + `],"data":[["Ada",$<A],["Bob",$<B]]}`, both},
	)
	descending := open(t, blotto.Kind(), "tournament", games.Setting{Key: "values", Value: "10,9,8,7,6,5,4,3,2,1"})
	byPoints := "name," + named + "\nAda,$A\nBob,$B\n"
	check(t, descending, roster.Options{}, form{"by points that are not numbers", byPoints, "error: Options.Columns=2-11"})
	check(t, descending, roster.Options{Columns: "B-K"}, form{"settled", byPoints, both})
}

func TestExports(t *testing.T) {
	var unused strings.Builder
	for n := 3; n < 50; n++ {
		fmt.Fprintf(&unused, "%d,,,,,,,,,,,,0\n", n)
	}
	checkBlotto(t, roster.Options{},
		form{"no corner", "$T\nAda,$A\nBob,$B\n", both},
		form{"no corner over ids", "$T\n1,$A\n2,$B\n3,$A\n", "line 2=$A line 3=$B line 4=$A"},
		form{"a template's unused rows", "No,Name,$T,Total\n1,Ada,$A,100\n2,Bob,$B,100\n" + unused.String(), both},
		form{"Qualtrics", "Name,$T\n" + headings(`"{""ImportId"":""q%s""}"`, "0 1 2 3 4 5 6 7 8 9 10") + "\nAda,$A\nBob,$B\n", both},
		form{"a question for a name", "What should we call you?,$T\nAda,$A\nBob,$B\n", both},
		form{"accounting", "name,$T\nAda,-,-,-,-,-,-,25,25,25,25\nBob,$B\nCy, - ,-,-,-,-,-,25,25,25,25\n", both + " Cy=$A"},
		form{"one dash", "name,$T\nAda,-,-,-,-,-,-,25,25,25,25\nBob,$B\n", "Bob=$B !2"},
		form{"text formulas", "name,$T\nAda," + headings(`="%s"`, with(" ", first)) + "\nBob,$B\n", both},
		form{"references like entries", "Ref,Name,Entry\n$b,Ada,$a\n$a,Bob,$b\n", both},
		form{"chat", "[05/01/2026, 10:00:00] Ada: $a\n05/01/2026, 10:01 - Bob: $b\n", both},
		form{"typed totals", "Ada: $a = 100\nBob: $b =100\n", both},
		form{"a signature", "Ada: $a\nBob: $b\n\nBest regards,\nPat\n+44 20 7946 0000\n", both},
	)
	check(t, open(t, sunburn.Kind(), ""), roster.Options{},
		form{"a labelled range", "Ada: " + ship + " range 3\nBob: " + ship2 + ", Range=16\n", "Ada=" + ship + "3 Bob=" + ship2 + "16"},
	)
}

func TestAnEmptyNameColumnGivesWay(t *testing.T) {
	file := "ID,Email,Name,Your name,$T\n" + strings.Repeat("1,anonymous,,Ada,$A\n", 70)
	r, err := read(open(t, blotto.Kind(), ""), expand(file), roster.Options{})
	if err != nil || r.Entrants[0].Name != "Ada" {
		t.Errorf("got %v, %v", r, err)
	}
}

func TestNamesAboveEntries(t *testing.T) {
	mail := func(from, body string) string {
		return "From: " + from + "\nSent: 5 January 2026 10:00\nSubject: entry\n\nHi,\n" + body + "\nThanks!\n"
	}
	checkBlotto(t, roster.Options{},
		form{"bare", "Spring cup\nAda\n$a\n\nBob:\n$b\n\nThe end\n", both},
		form{"with commas", "Ada\n$A\nBob\n$B\n", both},
		form{"faults", "Ada\n$a\nCy\n1 2 3\nDi\nBob\n$b\n", both + " !4 !5"},
		form{"labelled", "Name: Ada\nEmail: ada@example.org\nEntry: $A\n\nName: Bob\nEntry: $B\n", both},
		form{"mail", mail("Ada <ada@example.org>", "$a") + mail("Cy", "See attached") + mail("Bob", "My entry: $b"), both + " !8"},
		form{"quoted mail", "On 5 May 2026 at 10:00, Ada <ada@example.org> wrote:\n> $a\n\nOn May 5 at 9:00 AM Bob wrote:\n> $b\n", both},
		form{"comments are not names", "# one\n$a\n# two\n$b\noops\n$a\n", "line 2=$A line 4=$B line 6=$A !5"},
		form{"one stray line", "$a\n$a\noops\n$b\n", "line 1=$A line 2=$A line 4=$B !3"},
	)
	check(t, open(t, sunburn.Kind(), ""), roster.Options{},
		form{"spelled like a ship", "Ada\n" + ship + "3\nMel\n" + ship2 + "16\n", "Ada=" + ship + "3 Mel=" + ship2 + "16"},
	)
}

func TestWhichTimeIsLatest(t *testing.T) {
	checkBlotto(t, roster.Options{Keep: roster.KeepLast},
		form{"completion", "Start time,Completion time,Name,$T\n1/20/26 9:00,1/20/26 9:10,Ada,$A\n1/20/26 9:01,1/20/26 9:02,Ada,$B\n", "Ada=$A"},
		form{"date and time", "Date,Time,Name,$T\n2026-01-20,15:00,Ada,$A\n2026-01-20,09:00,Ada,$B\n", "Ada=$A"},
		form{"time and date", "Time,Date,Name,$T\n09:00,2026-01-20,Ada,$A\n15:00,2026-01-19,Ada,$B\n", "Ada=$A"},
		form{"as a workbook has them", "Time,Date,Name,$T\n0.5,46042,Ada,$A\n0.25,46042,Ada,$B\n", "Ada=$A"},
		form{"under any heading", "Sygnatura czasowa,Name,$T\n46042.5,Ada,$A\n46041.75,Ada,$B\n", "Ada=$A"},
		form{"not a duration", "Time taken,Submitted,Name,$T\n12,2026-01-20,Ada,$A\n90,2026-01-19,Ada,$B\n", "Ada=$A"},
		form{"not a birthday", "Date of birth,Name,$T\n2001-01-20,Ada,$B\n2000-01-20,Ada,$A\n", "Ada=$A"},
		form{"Spanish", "Marca temporal,Nombre,$T\n20/01/2026 3:00:00 p. m.,Ada,$A\n20/01/2026 9:00:00 a. m.,Ada,$B\n", "Ada=$A"},
	)
}

func TestAnExampleIsNoRival(t *testing.T) {
	checkBlotto(t, roster.Options{},
		form{"instructions", `{"Read me":[[$B]],"Spring":[["Ada",$A],["Bob",$B]]}`, both},
		form{"late entries", `{"Late":[[$B]],"Spring":[["Ada",$A],["Bob",$B]]}`, "error: Options.Sheet"},
	)
}

func TestEndlessNoiseIsRefusedEarly(t *testing.T) {
	noise := &io.LimitedReader{R: rand.NewChaCha8([32]byte{}), N: 20 << 20}
	if _, err := roster.Load("noise", noise, roster.Options{}); err == nil || !strings.Contains(err.Error(), "not text") || noise.N == 0 {
		t.Errorf("got %v, with %d bytes unread", err, noise.N)
	}
}

func TestAFileMustBeLoaded(t *testing.T) {
	if _, err := roster.Read(&roster.File{}, open(t, blotto.Kind(), "")); err == nil || !strings.Contains(err.Error(), "Open or Load") {
		t.Errorf("got %v", err)
	}
}
