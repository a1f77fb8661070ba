package roster_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/contender/contender/games"
	"github.com/contender/contender/games/blotto"
	"github.com/contender/contender/games/roster"
	"github.com/contender/contender/games/throws"
)

func TestNames(t *testing.T) {
	check(t, open(t, blotto.Kind(), ""), roster.Options{},
		form{"repeated", "name,entry\nAda,$a\nAda,$b\nAda (2),$a\n", "Ada=$A Ada (3)=$B Ada (2)=$A"},
		form{"missing", "name,entry\n,$a\nline 2,$b\n", "line 2=$A line 2 (2)=$B"},
		form{"decomposed", "name,entry\nChloe\u0301,$a\n", "Chloé=$A"},
		form{"a no-break space", "name,entry\nAda King,$a\nAda\u00a0King,$b\n", "Ada King=$A Ada King (2)=$B"},
		form{"escapes", "name,entry\n\"\x1b[1mA\nB\x00\",$a\n", `\x1b[1mA B=$A`},
		form{"guarded", "name,entry\n'=1+1,$a\n'tis,$b\n", "=1+1=$A 'tis=$B"},
		form{"an address is not a name", "Username,Nickname,entry\nada@example.org,Ada,$a\n", "Ada=$A"},
		form{"a handle is", "name,entry\n@ada,$a\nBob@home,$b\n", "@ada=$A Bob@home=$B"},
	)
}

func TestBuiltInPlayers(t *testing.T) {
	check(t, open(t, throws.Kind(), ""), roster.Options{},
		form{"typed", "entry\nreddevils\nalways:100\nAda: always:7\nBob greedy\nalways:0\n", "reddevils=reddevils always:100=always:100 Ada=always:7 Bob=greedy !6"},
		form{"named after another", "name,entry\ngreedy,reddevils\nrandom,always:3\n", "greedy=reddevils random=always:3"},
		form{"a rule after a comma", "name,entry\nAda,reddevils,stay=off\n", "Ada=reddevils/stay=off"},
		form{"a slip is not a name", "greedy\nopne=5 open=9000 fight=beat\n", "greedy=greedy !2"},
	)
}

func TestAddressesAreNeverPublished(t *testing.T) {
	game := open(t, blotto.Kind(), "")
	for _, file := range []string{
		"name,entry\nsecret@example.org,$a\nAda <secret@example.org>,$b\nsecret@example.org,1 2\nCy,secret@example.org\n",
		"name,team,$T\nAda,secret@example.org,$A\nBob,x,secret@example.org,1\nDi,x,1,mailto:secret@example.org\n",
		"secret@example.org: $A\nsecret@example.org 1 2 3\n1,2,secret@example.org\nBob (secret@example.org) $b\n",
		"secret@example.org,entry\nAda,$a\n",
		"name,entry\nAda,$a\nBob," + strings.Repeat("x ", 27) + "secret@example.org\n",
		"email\nsecret@example.org\n",
		`{"secret@example.org":"$A","Bob":{"to":"secret@example.org"}}`,
	} {
		r, err := read(game, expand(file), roster.Options{Keep: roster.KeepLast})
		if all := fmt.Sprint(r, err); strings.Contains(all, "secr") {
			t.Errorf("%q gives %s", file, all)
		}
	}
}

func TestKeepLast(t *testing.T) {
	stamped := func(earlier, later string) string {
		return fmt.Sprintf("time;name;entry\n%s;Ada;$A\n%s;ada;$B\n", later, earlier)
	}
	game := open(t, blotto.Kind(), "")
	check(t, game, roster.Options{Keep: roster.KeepLast},
		form{"by place", "Ada,$B\nBob,$B\nAda,$A\n", "Bob=$B Ada=$A"},
		form{"typed otherwise", "Ａｄａ.,$B\nAda,$A\n", "Ada=$A"},
		form{"by address", "name,email,entry\nA.,ada@example.org,$b\nAda,ADA@example.org,$a\nAda,other@example.org,$b\n", "Ada=$A Ada (2)=$B"},
		form{"an address once", "name,email,entry\nAda,ada@example.org,$b\nAda,,$a\n", "Ada=$A"},
		form{"the last is invalid", "name,entry\nAda,$a\nAda,1 2\n", "Ada=$A !3"},
		form{"ISO with zones", stamped("2026-03-14T10:00:00+02:00", "2026-03-14T09:00:00Z"), "Ada=$A"},
		form{"month first", stamped("3/14/2026 9:00:11", "10/2/2026 8:00:00"), "Ada=$A"},
		form{"day first", stamped("14/3/2026 9:00", "2/10/2026 8:00"), "Ada=$A"},
		form{"points", stamped("02.03.2026", "01.04.2026"), "Ada=$A"},
		form{"noon", stamped("2026/03/14 12:30:00 AM GMT+1", "2026/03/14 1:00:00 PM GMT+1"), "Ada=$A"},
		form{"words", stamped("Sat, 14 Mar 2026 09:00:00 +0000", "April 1st, 2026 at 8:00 am"), "Ada=$A"},
		form{"a workbook's", stamped("46095.3", "46095.41"), "Ada=$A"},
		form{"either order, one answer", stamped("3/4/2026 9:00", "3/4/2026 10:00"), "Ada=$A"},
		form{"either order, two answers", stamped("3/4/2026", "4/3/2026"), "error: Options.Keep=last-row"},
		form{"unreadable", stamped("last week", "2026-03-14"), `error: line 3: the timestamp "last week"`},
	)
	check(t, game, roster.Options{Keep: roster.KeepLastRow}, form{"last row", stamped("3/4/2026", "4/3/2026"), "ada=$B"})
}

func TestDetails(t *testing.T) {
	r, err := read(open(t, blotto.Kind(), ""), expand("Team,Name,Entry,Size (bytes),Lines\nRed,Ada,$A,\"1,200\",4\nRed,Bob,$b,big,\n"), roster.Options{})
	if err != nil {
		t.Fatal(err)
	}
	ada, bob := r.Entrants[0], r.Entrants[1]
	if ada.Team != "Red" || ada.Size != 1200 || ada.Lines != 4 || bob.Size != 0 || bob.Lines != 0 {
		t.Errorf("got %+v", r.Entrants)
	}
}

func TestWarnings(t *testing.T) {
	game := open(t, blotto.Kind(), "riddler")
	for file, want := range map[string]string{
		"Ada,$A\nAda,$B\n":                             `duplicate name "Ada": the entrant on line 2 is now "Ada (2)"`,
		"name,$T\nAda,$A\n# Bob,$B\n":                  "line 3: taken for a comment",
		"1,2,3,4,5,6,7,8,9,10\n$A\n":                   "Options.Header",
		"name,$T\nAda,$A\nBob,$A\nAverage,$B\n":        "line 4: taken for an entry",
		"name,$T,why\nAda,$A,\"oh\nBob,$B,no\n":        "line 2: a quote is opened",
		"name,$T,why\nAda,$A,\"oh\nBob,$B,six 6\"\n":   "line 2: a quoted cell runs on",
		"name,entry,size\nAda,$a,-1\n":                 "line 2: the size",
		"name,entry\n\xc1\xe8\xeb\xe0,$a\n":            "Options.Encoding",
		"name,$T,why\nAda,$A,\"I tried\n$B\nfirst\"\n": "",
	} {
		r, err := read(game, expand(file), roster.Options{})
		if err != nil {
			t.Errorf("%q: %v", file, err)
		} else if notes := strings.Join(r.Notes, "\n"); !strings.Contains(notes, want) || want == "" && notes != "" {
			t.Errorf("%q: got notes %q, want %q", file, notes, want)
		}
	}
}

// words is a user's game, in which any word is an entry and one panics.
type words struct{}

func (words) Format(entry string) string                   { return entry }
func (words) Play(_, _ string, _ games.Seed) games.Outcome { return games.Outcome{Ties: 1} }

func (words) Parse(text string) (string, error) {
	if text == "boom" {
		panic("boom")
	}
	if strings.ContainsAny(text, " ,:") {
		return "", fmt.Errorf("%q is not one word", text)
	}
	return text, nil
}

func TestAGameThatTakesAnyWord(t *testing.T) {
	check(t, words{}, roster.Options{},
		form{"a header", "place,name,entry\n1,Ada,rock\n2,Bob,7\n", "Ada=rock Bob=7"},
		form{"one column", "entry\nrock\n", "line 2=rock"},
		form{"typed", "Ada: rock\npaper\n", "Ada=rock line 2=paper"},
		form{"no header", "Ada,rock\n", "error: Options.Columns"},
		form{"a panic", "boom\n", "error: panic: boom"},
	)
}
