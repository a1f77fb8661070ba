package tomlfile

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"
)

const everyShape = "\ufeffa = 1_000\r\n" + `b.c = [0x10, 1.5, "x"]
list = [
  {n = true},
]
[[arm]]
set = {d = 'e'}
[arm.more]
f = 2
[other]
g = [[1], [2, 3]]
`

func TestParse(t *testing.T) {
	tables, err := Parse([]byte(everyShape))
	if err != nil {
		t.Fatal(err)
	}
	var got []string
	for _, table := range tables {
		got = append(got, fmt.Sprintf("%d [%s]", table.Line, table.Name))
		for _, pair := range table.Pairs {
			got = append(got, fmt.Sprintf("%d %s=%s", pair.Line, pair.Key, pair.Value))
		}
	}
	want := []string{
		"1 []", "1 a=1000", "2 b.c=16,1.5,x", "10 other=", "11 other.g=1,2,3",
		"4 [list]", "4 n=true",
		"6 [arm]", "7 set=", "7 set.d=e", "8 more=", "9 more.f=2",
	}
	if !slices.Equal(got, want) {
		t.Errorf("got  %q\nwant %q", got, want)
	}
}

func TestErrorsHaveLines(t *testing.T) {
	for source, want := range map[string]string{
		"a = 1\na = 2":                    "line 2: not valid TOML",
		"a = 1\n\nb = book":               "line 3: not valid TOML: text goes in quotes",
		"a = true\na = true":              "line 2: not valid TOML: key a is already",
		"a = “book”":                      "line 1: not valid TOML: its quotes are curly",
		"a =\u00a01":                      "line 1: not valid TOML: it has a no-break",
		"```toml\na = 1\n```":             "line 1: not valid TOML: a code fence",
		"# note\ra = 1\r":                 "line 1: not valid TOML: its lines end with carriage",
		"a = book\r\nb = 1\r\n":           "line 1: not valid TOML: text goes in quotes",
		"a = True":                        "line 1: not valid TOML: write true or false",
		"a = [1, .5]":                     "line 1: not valid TOML: a number needs a digit",
		"a: 1":                            "line 1: not valid TOML: write key = value",
		"\na = 1979-05-27":                `line 2: "a": the value must be`,
		"a = [{b = 1}, 2]":                "line 1: \"a\" mixes",
		"a = [[[[[[[[[1]]]]]]]]]":         "line 1: \"a\": lists are nested",
		strings.Repeat("a.", 200) + "a=1": "line 1: the key",
		strings.Repeat("a=1\n", 30_000):   "line 20001: a file may have",
		strings.Repeat("[[a]]\n", 30_000): "line 20001: a file may have",
	} {
		if _, err := Parse([]byte(source)); err == nil || !strings.HasPrefix(err.Error(), want) {
			t.Errorf("%.30q: got %v, want %q", source, err, want)
		}
	}
}

func TestParseUTF16(t *testing.T) {
	tables, err := Parse([]byte("\xff\xfe\r\x00\n\x00a\x00=\x007\x00"))
	if err != nil || fmt.Sprint(tables[0].Pairs[0].Line, tables[0].Pairs[0].Key, tables[0].Pairs[0].Value) != "2a7" {
		t.Errorf("got %v, %v", tables, err)
	}
}

type endless struct{}

func (endless) Read(p []byte) (int, error) { return len(p), nil }

func TestEndlessInput(t *testing.T) {
	if _, err := ReadAll(endless{}); err == nil {
		t.Error("no error")
	}
}

func FuzzParse(f *testing.F) {
	f.Add([]byte(everyShape))
	f.Fuzz(func(t *testing.T, source []byte) {
		lines := strings.Count(string(source), "\n") + 1
		tables, err := Parse(source)
		if fault, ok := errors.AsType[*Error](err); ok && (fault.Line < 1 || fault.Line > lines) {
			t.Errorf("%v, in a file of %d lines", err, lines)
		}
		for i, table := range tables {
			if (i == 0) != (table.Name == "") || table.Line > lines {
				t.Errorf("table %d is %q on line %d", i, table.Name, table.Line)
			}
		}
	})
}
