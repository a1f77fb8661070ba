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
		{"abs(two - range) + abs(two)", 12, false},
		{"min(range, 5, two + 1) * max(-two, zero, -1) + max (two, range)", 12, false},
		{"-max(min(range, 7), two)", -7, false},
		{"log(two)", math.Ln2, false},
		{"log(8) / log(two) == 3", 1, true},
		{"max(two > 1, zero > 1)", 1, true},
		{"log(zero)", math.NaN(), false},
		{"log(-two)", math.NaN(), false},
		{"max(two, missing)", math.NaN(), false},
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

// Stored experiments may have measures that are named like functions.
func TestNamesComeBeforeFunctionsAndConstants(t *testing.T) {
	f, err := Parse("max(max, log) + start * log", []string{"max", "log"}, nil, Constant{"log", 100}, Constant{"start", 10})
	if err != nil || f.Of([]float64{3, 2}) != 23 {
		t.Errorf("got %v, or a value other than 23", err)
	}
}

func TestErrors(t *testing.T) {
	for source, want := range map[string]string{
		"":                        "ends where",
		"rnage":                   `did you mean "range"`,
		"sqrt(two)":               `at character 1: unknown function "sqrt"; choose from abs, min, max, log`,
		"1 + maxx(two, 1)":        `at character 5: unknown function "maxx"; did you mean "max"`,
		"two(3)":                  "where an operator",
		"abs two":                 "abs is a function",
		"abs()":                   `found ")"`,
		"log(8, 2)":               "log takes one number, not 2",
		"min(two)":                "two numbers or more",
		"min(two, 1":              "at character 4: a bracket",
		"min(two, )":              `found ")"`,
		"two, 1":                  `at character 4: write "and"`,
		"abs((two, 1))":           `at character 9: write "and"`,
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
	f.Add("min(abs(two - 3), log(2 + (zero < 1)), max(1, -range))")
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
		"abs(3 * part - 2)": {true, 0, 2, false}, "abs(part - 3)": {true, 2, 3, false}, "abs(free)": {}, "min(free, 1)": {},
		"max(part, 0.5)": {true, 0.5, 1, false}, "log(part)": {}, "log(1 + (free > 1))": {true, 0, math.Ln2, true},
		"100 * (free > 1)": {true, 0, 100, true}, "((free > 1) - (part > 0)) / -2": {true, -0.5, 0.5, true},
	} {
		if f, err := Parse(source, []string{"free", "part"}, domains); err != nil || f.Domain != want {
			t.Errorf("%s: got %+v, %v; want %+v", source, f.Domain, err, want)
		}
	}
}

func TestAConditionKnowsHowFarItIsFromTrue(t *testing.T) {
	for source, want := range map[string]float64{
		"range == 12 and two":         0,
		"not zero and not two > 2":    0,
		"range >= 15 and two == 0":    3 + 2,
		"range >= 15 or two == 0":     2,
		"not (range > 10 or two < 7)": 2 + 5,
		"abs(two - range) <= 4":       6,
		"max(two, zero) >= 5":         3,
		"log(zero) < 1":               math.Inf(1),
		"two > 2":                     hair,
		"two / zero > 1":              math.Inf(1),
		"not missing":                 math.Inf(1),
	} {
		c, err := ParseCondition(source, "trait", names)
		if err != nil {
			t.Fatalf("%s: %v", source, err)
		}
		if got := c.Gap(values); got != want && !(math.Abs(got-want) <= 1e-6*want) || c.Holds(values) != (want == 0) {
			t.Errorf("%s has a gap of %v, want %v", source, got, want)
		}
	}
}

func TestConditionErrorsGiveThePlace(t *testing.T) {
	for source, want := range map[string]string{
		"two == 1 or 2":       "at character 13: this is a number",
		"abs(two)":            "at character 1: this is a number",
		"two > 1, zero < 1":   `at character 8: write "and"`,
		"two + 1":             "at character 1: this is a number",
		"two > 1 && zero < 1": `at character 9: write "and"`,
		"two ≥ 1":             `at character 5: write ">="`,
		"two > 1 and tow":     `at character 13: unknown trait "tow"`,
		"not":                 "at character 4: the formula ends",
	} {
		if _, err := ParseCondition(source, "trait", names); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want %q", source, err, want)
		}
	}
}

func FuzzParseCondition(f *testing.F) {
	f.Add("not (range + 1) / zero >= two and missing or two != 2")
	f.Fuzz(func(t *testing.T, source string) {
		if c, err := ParseCondition(source, "trait", names); err == nil && (!(c.Gap(values) >= 0) || c.Holds(values) != (c.Gap(values) == 0)) {
			t.Errorf("%q has a gap of %v", source, c.Gap(values))
		}
	})
}
