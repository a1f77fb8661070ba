package text

import (
	"fmt"
	"math"
	"strings"
	"testing"
)

func TestWordsAndNumbers(t *testing.T) {
	names := []string{"population", "generations", "seed"}
	for _, c := range [][2]string{
		{Plain("Björn 大輝"), "Björn 大輝"},
		{Plain("a\x1b[31m\tb\r\n\u009b\u202e\xff"), `a\x1b[31m b  \x9b\u202e` + "\ufffd"},
		{Quote(strings.Repeat("é", 61)), `"` + strings.Repeat("é", 60) + `…"`},
		{Unknown("key", "Populaton", names).Error(), `unknown key "Populaton"; did you mean "population"?`},
		{Unknown("key", "gen", names).Error(), `unknown key "gen"; did you mean "generations"?`},
		{Unknown("key", "colour", names).Error(), `unknown key "colour"; choose from population, generations, seed`},
		{Number(1200, 2), "1200"},
		{Number(0.5, 3), "0.5"},
		{Number(-0.0001, 2), "0"},
		{Count(1, "entry", "entries"), "1 entry"},
		{Command("run", "a=1,2", "it's here", ""), `run a=1,2 'it'\''s here' ''`},
	} {
		if c[0] != c[1] {
			t.Errorf("got %q, want %q", c[0], c[1])
		}
	}
}

func TestTableAlignsWideCharactersAndNumbers(t *testing.T) {
	var b strings.Builder
	err := WriteTable(&b, []string{"name", "score", "note"}, [][]string{{"大輝", "7", ""}, {"a\x07", "-10.5", "ok"}})
	want := `name   score  note
大輝       7
a\x07  -10.5  ok
`
	if err != nil || b.String() != want {
		t.Errorf("got %v and\n%s", err, b.String())
	}
}

func TestNumberCellsPrintAsTheirText(t *testing.T) {
	for x, want := range map[float64]string{
		0: "0", 9: "9", 10: "10", -10: "-10", 0.5: "0.5", -0.5: "-0.5", 99.5: "99.5", 1.2504: "1.25", -0.0001: "0",
		999.9999: "1000", 1<<31 - 0.5: "2147483647.5", 1 << 31: "2147483648", 1e15: "1000000000000000", math.Inf(1): "+Inf",
	} {
		got, asText := NumberCell(x, 3), TextCell(want)
		if _, width := got.shown(); got.String() != want || width != len(want) || got.isFigure() != asText.isFigure() {
			t.Errorf("%v is %q, %d wide, want %q", x, got, width, want)
		}
	}
}

func TestTableAlignsAcrossPages(t *testing.T) {
	table := Table{Rows: 3 * pageRows, Row: func(cells []Cell, row int) []Cell { return append(cells, NumberCell(float64(row), 1)) }}
	var got, want strings.Builder
	for row := range table.Rows {
		fmt.Fprintf(&want, "%4d\n", row)
	}
	if err := table.Write(&got, 3); err != nil || got.String() != want.String() {
		t.Errorf("got %v and %.40q", err, &got)
	}
}

func TestOnlySmallJSONIsIndented(t *testing.T) {
	for count, lines := range map[int]int{2: 4, 1 << 20: 1} {
		var out strings.Builder
		if err := WriteJSON(&out, make([]int, count)); err != nil || strings.Count(out.String(), "\n") != lines {
			t.Errorf("%d numbers take %d lines, want %d; %v", count, strings.Count(out.String(), "\n"), lines, err)
		}
	}
}

func TestOneLongCellPadsNoOtherRow(t *testing.T) {
	table := func(rows ...[]string) []string {
		var out strings.Builder
		if err := WriteTable(&out, []string{"name", "wins"}, rows); err != nil {
			t.Fatal(err)
		}
		return strings.Split(out.String(), "\n")
	}
	long := strings.Repeat("x", 20_000)
	if lines := table([]string{"Ada", "10"}, []string{long, "2"}, []string{"Le Guin", "1"}); lines[1] != "Ada        10" || lines[2] != long+"     2" {
		t.Errorf("got %.40q", lines)
	}
	if lines := table([]string{long[:300], "10"}, []string{long[:280], "2"}); len(lines[0]) != 306 || len(lines[2]) != 306 {
		t.Errorf("a column of long cells is not aligned: %q", lines)
	}
}

func TestNearestCountsSlipsByTheLetter(t *testing.T) {
	for word, want := range map[string]string{"nmae": "name", "mpa": "map", "ｓｕｎｂｕｒｎ": ""} {
		if got, _ := Nearest(word, []string{"map", "name", "blotto"}); got != want {
			t.Errorf("%s is taken for %q, want %q", word, got, want)
		}
	}
}
