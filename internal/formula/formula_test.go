package formula

import (
	"math"
	"strings"
	"testing"
)

var (
	names  = []string{"range", "two", "zero", "missing"}
	values = []float64{12, 2, 0, math.NaN()}
)

func TestValues(t *testing.T) {
	for _, c := range []struct {
		source  string
		want    float64
		logical bool
	}{
		{"range - two - 1", 9, false},
		{"range/two/two + 1e1*.5", 8, false},
		{"-(range + two) * -two", 28, false},
		{"range >= 12 and two != 2 or zero == 0", 1, true},
		{"(range < two + 1)", 0, true},
		{"(range > 1) + (two <= 2)", 2, false},
		{"-(two > 1)", -1, false},
		{"two / zero", math.NaN(), false},
		{"missing > 1 or 1", math.NaN(), true},
	} {
		f, err := Parse(c.source, names, nil)
		if err != nil {
			t.Errorf("%s: %v", c.source, err)
			continue
		}
		if got := f.Of(values); got != c.want && !(math.IsNaN(got) && math.IsNaN(c.want)) || (f.Domain == Domain{true, 0, 1, true}) != c.logical {
			t.Errorf("%s is %v (logical: %v), want %v (%v)", c.source, got, (f.Domain == Domain{true, 0, 1, true}), c.want, c.logical)
		}
	}
}

func TestErrors(t *testing.T) {
	for source, want := range map[string]string{
		"":                        "ends where",
		"rnage":                   `did you mean "range"`,
		"two two":                 "where an operator",
		"two = 2":                 `write "=="`,
		"(two":                    "not closed",
		"1 < two < 3":             "do not chain",
		"two + and":               `found "and"`,
		"1e999":                   "where a name or a number",
		strings.Repeat("(", 3000): "at most",
	} {
		if _, err := Parse(source, names, nil); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%.20q: got %v, want %q", source, err, want)
		}
	}
}

func FuzzParse(f *testing.F) {
	f.Add("-(range + 1e3) / zero >= two and missing or 1")
	f.Fuzz(func(t *testing.T, source string) {
		parsed, err := Parse(source, names, nil)
		if err != nil {
			return
		}
		if x, d := parsed.Of(values), parsed.Domain; math.IsInf(x, 0) || d.Bounded && (x < d.Low || x > d.High) {
			t.Errorf("%q is %v", source, x)
		}
	})
}

func TestDomains(t *testing.T) {
	domains := []Domain{{}, {Bounded: true, High: 1}}
	for source, want := range map[string]Domain{
		"free": {}, "1 / part": {}, "free * (free > 1)": {}, "2 * part - 1": {true, -1, 1, false},
		"100 * (free > 1)": {true, 0, 100, true}, "((free > 1) - (part > 0)) / -2": {true, -0.5, 0.5, true},
	} {
		if f, err := Parse(source, []string{"free", "part"}, domains); err != nil || f.Domain != want {
			t.Errorf("%s: got %+v, %v; want %+v", source, f.Domain, err, want)
		}
	}
}
