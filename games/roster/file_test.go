package roster_test

import (
	"archive/zip"
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"strings"
	"testing"

	"github.com/xuri/excelize/v2"
	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/japanese"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/encoding/unicode/utf32"

	"github.com/contender/contender/games/blotto"
	"github.com/contender/contender/games/roster"
)

func TestRealFields(t *testing.T) {
	for round, want := range [][3]int{{1387, 1349, 1387}, {932, 902, 932}, {1466, 1321, 1393}} {
		file, err := roster.Open(fmt.Sprintf("../../../shared/fields/riddler-%d.csv", round+1), roster.Options{})
		if errors.Is(err, fs.ErrNotExist) {
			t.Skip("the real fields are other people's data, and are not here")
		} else if err != nil {
			t.Fatal(err)
		}
		for i, set := range []string{"tournament", "riddler"} {
			r, err := roster.Read(file, open(t, blotto.Kind(), set))
			if err != nil {
				t.Fatal(err)
			}
			if len(r.Entrants) != want[i+1] || len(r.Entrants)+len(r.Rejected) != want[0] || len(r.Notes) > 0 {
				t.Errorf("round %d, %s: %d valid, %d rejected, notes %q", round+1, set, len(r.Entrants), len(r.Rejected), r.Notes)
			}
		}
	}
}

func TestEncodings(t *testing.T) {
	game := open(t, blotto.Kind(), "")
	encoded := func(e encoding.Encoding, name string) form {
		file, err := e.NewEncoder().String(expand("name,entry\r\n" + name + ",$a\r\nBob,1\r\n"))
		if err != nil {
			t.Fatal(err)
		}
		return form{fmt.Sprint(e), file, name + "=$A !3"}
	}
	check(t, game, roster.Options{},
		encoded(unicode.UTF8BOM, "大輝"),
		encoded(unicode.UTF16(unicode.LittleEndian, unicode.IgnoreBOM), "大輝"),
		encoded(unicode.UTF16(unicode.BigEndian, unicode.IgnoreBOM), "大輝"),
		encoded(unicode.UTF16(unicode.BigEndian, unicode.UseBOM), "大輝"),
		encoded(utf32.UTF32(utf32.LittleEndian, utf32.UseBOM), "大輝"),
		encoded(charmap.Windows1252, "Chloé O’Neil"),
		encoded(charmap.Macintosh, "Chloé Björn"),
		form{"mixed", "Chlo\xe9,$A\nBjörn,$B\n", "Chloé=$A Björn=$B"},
		form{"empty", "\ufeff \n", "error: empty"},
		form{"binary", "\x89PNG\r\n\x1a\n\x00\x00\x00\rIHDR\x00\x00\x01\x00\x01\x02", "error: not text"},
		form{"old workbook", "\xd0\xcf\x11\xe0\xa1", "error: .xls"},
		form{"web page", "<!DOCTYPE html>", "error: web page"},
	)
	check(t, game, roster.Options{Encoding: "Shift_JIS"}, encoded(japanese.ShiftJIS, "大輝"))
	check(t, game, roster.Options{Encoding: "windows1251"}, form{"a slip", "$A", `error: did you mean "windows-1251"`})
}

// workbook makes one from pairs of a sheet's name and its rows, whose cells are split at commas.
// A sheet whose name starts with a point is hidden.
func workbook(t testing.TB, sheets ...string) string {
	t.Helper()
	book := excelize.NewFile()
	defer book.Close()
	var err error
	for i := 0; i < len(sheets); i += 2 {
		_, made := book.NewSheet(sheets[i])
		err = errors.Join(err, made, book.SetSheetVisible(sheets[i], sheets[i][0] != '.'))
		for r, row := range strings.Split(expand(sheets[i+1]), "\n") {
			for c, cell := range strings.Split(row, ",") {
				place, _ := excelize.CoordinatesToCellName(c+2, r+1)
				err = errors.Join(err, book.SetCellDefault(sheets[i], place, strings.ReplaceAll(cell, "~", ",")))
			}
		}
	}
	var out bytes.Buffer
	if err = errors.Join(err, book.Write(&out)); err != nil {
		t.Fatal(err)
	}
	return out.String()
}

func TestWorkbooks(t *testing.T) {
	game := open(t, blotto.Kind(), "riddler")
	two := workbook(t, "2025", "Ada,$B", "2026", "Ada,$A")
	for _, c := range []struct{ name, file, sheet, want string }{
		{"rows keep their numbers", workbook(t, "S", "\n\nname,$T\nAda,$A\n\nCy,1\nBob,$B"), "", both + " !6"},
		{"noise in the last digits", workbook(t, "S", "Ada,33.299999999999997,66.700000000000003,0,0,0,0,0,0,0,0"), "", "Ada=33.3,66.7,0,0,0,0,0,0,0,0"},
		{"a line in each cell", workbook(t, "S", "Ada: $a\nBob: $b"), "", both},
		{"CSV in one column", workbook(t, "S", with("~", expand("name,$<T\nAda,$<A\nBob,$<B"))), "", both},
		{"a hidden sheet", workbook(t, ".old", "Ada,$B", "new", "Ada,$A"), "", "Ada=$A"},
		{"two sheets", two, "", `error: "2025", "2026"; choose one with Options.Sheet`},
		{"by name", two, "2026", "Ada=$A"},
		{"by number", two, "2", "Ada=$B"},
		{"a slip", two, "2027x", "error: unknown sheet"},
		{"cut short", two[:len(two)/2], "", "error: damaged"},
	} {
		r, err := read(game, c.file, roster.Options{Sheet: c.sheet})
		if wantErr, fails := strings.CutPrefix(c.want, "error: "); err != nil && (!fails || !strings.Contains(err.Error(), wantErr)) {
			t.Errorf("%s: got error %v, want %s", c.name, err, c.want)
		} else if err == nil && summary(game, r) != expand(c.want) {
			t.Errorf("%s: got %s, want %s", c.name, summary(game, r), c.want)
		}
	}
}

// withSheet returns a workbook with other contents for its first sheet, and perhaps a false size for them.
func withSheet(t *testing.T, contents string, size uint64) io.Reader {
	t.Helper()
	const sheet = "xl/worksheets/sheet1.xml"
	original := workbook(t)
	in, _ := zip.NewReader(strings.NewReader(original), int64(len(original)))
	var out bytes.Buffer
	archive := zip.NewWriter(&out)
	var err error
	for _, part := range in.File {
		if part.Name != sheet {
			err = errors.Join(err, archive.Copy(part))
		}
	}
	if size > 0 {
		archive.CreateRaw(&zip.FileHeader{Name: sheet, UncompressedSize64: size})
	} else if part, made := archive.Create(sheet); made == nil {
		io.WriteString(part, contents)
	}
	if err = errors.Join(err, archive.Close()); err != nil {
		t.Fatal(err)
	}
	return &out
}

// endless repeats its text for ever.
type endless string

func (e endless) Read(p []byte) (int, error) {
	return copy(p, strings.Repeat(string(e), max(len(p)/len(e), 1))), nil
}

func TestLimits(t *testing.T) {
	var sparse strings.Builder
	for row := range 2000 {
		fmt.Fprintf(&sparse, `<row r="%d"><c r="XFD%[1]d"><v>1</v></c></row>`, row+1)
	}
	for want, input := range map[string]io.Reader{
		"over 2000000 rows":        endless("y\n"),
		"line 1 is longer":         endless("\x00"),
		"unpacks to over 512 MiB":  withSheet(t, "", 1<<40),
		"over 200 times its size":  withSheet(t, "", 100<<20),
		"millions of empty cells":  withSheet(t, "<worksheet><sheetData>"+sparse.String()+"</sheetData></worksheet>", 0),
		"the workbook is damaged ": withSheet(t, `<x><sheetData><row r="1"><c r="A1"><v>1</v></c></row>`, 0),
	} {
		if _, err := roster.Load("file", input, roster.Options{}); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func TestALargeStreamIsReadWhole(t *testing.T) {
	contents := expand("name,entry,comment\n") + strings.Repeat(expand("Ada,$a,")+strings.Repeat("x", 1<<19)+"\n", 33) + expand("Bob,$b")
	r, err := read(open(t, blotto.Kind(), ""), contents, roster.Options{})
	if err != nil || len(r.Entrants) != 34 || r.Entrants[33].Name != "Bob" {
		t.Errorf("got error %v, or the wrong entrants", err)
	}
}

func TestNumberedColumns(t *testing.T) {
	for file, want := range map[string]int{
		"Title\nname;Castle 3;Castle 1;Castle 2;Total\nAda;1;2;3;6\n":            3,
		"name,1,2,3,4\nAda,1,2,3,94\n":                                           4,
		"name,$T\nAda,$A\n":                                                      10,
		"name,Town 1,Town 2,Town 4\nAda,1,2,3\n":                                 0,
		"name,entry,Round 1,Round 2,Round 3\nAda,$a,1,2,3\n":                     0,
		"name,Comment 1,Comment 2,Comment 3,entry\nAda,a,b,c,$a\n":               0,
		"Q1,Q2,Q3,Q4\nAda,1,2,3\n":                                               0,
		",Town 1,Town 2,Town 3\nname,Soldiers,Soldiers,Soldiers\nAda,50,25,25\n": 3,
		"Name,Soldiers,,,,Total\n,1,2,3,4\nAda,50,25,20,5,100\n":                 4,
		"$A\n$B\n": 0,
	} {
		f, err := roster.Load("file", strings.NewReader(expand(file)), roster.Options{})
		if err != nil {
			t.Fatal(err)
		}
		if got := f.NumberedColumns(); got != want {
			t.Errorf("%q: got %d, want %d", file, got, want)
		}
	}
}

func TestTable(t *testing.T) {
	for file, want := range map[string]string{
		"League\n\nScore A;B;A\n1,5;Bob;Ada\n# rest\n2;Cy\n":                    "[{4 [Ada Bob 1.5]} {6 [ Cy 2]}]",
		"a,b,score_a\nx@example.org,Y <y@example.org>,1\nX@example.org,007,2\n": "[{2 [person 1 Y (person 2) 1]} {3 [person 1 007 2]}]",
		`{"battles":[{"scoreA":1,"a":"Ada","b":"Bob"}]}`:                        "[{1 [Ada Bob 1]}]",
		"Ada,Bob,1\n":                  "[{1 [Ada Bob 1]}]",
		"a,b,points\nAda,Bob,1\n":      "no column is headed score_a",
		"a;b;score_a\nAda;Bob;1,500\n": "Options.Decimal",
		"a,b,score_a\nAda,Bob,1,500\n": "more cells",
	} {
		f, err := roster.Load("file", strings.NewReader(file), roster.Options{})
		if err != nil {
			t.Fatal(err)
		}
		rows, _, err := f.Table("a", "b", "score_a")
		if got := fmt.Sprint(rows, err); !strings.Contains(got, want) {
			t.Errorf("%q: got %s, want %s", file, got, want)
		}
	}
}
