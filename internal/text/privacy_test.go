package text

import (
	"strings"
	"testing"
)

func TestNamesThatNearlyMatch(t *testing.T) {
	for pair, want := range map[string]bool{
		"Jon Smith|John Smith": true, "Chloé|Chloe": true, "Smith, John|John Smith": true, "J. Smith|John Smith": true, "Ada|Ada Lovelace": true,
		"O'Neil|ONeil": true, "Kitiwake|Kittiwake": true, "Mary-Ann|Mary Ann": true, "Alex Kim|Alexander Kim": true,
		"Student 12|Student 13": false, "Bo|Jo": false, "Ann Smith|John Smith": false, "Al|Alice": false, "大輝|大樹": false, "Heron|Merlin": false,
	} {
		if a, b, _ := strings.Cut(pair, "|"); WordsOf(a).NearlyMatch(WordsOf(b)) != want || WordsOf(b).NearlyMatch(WordsOf(a)) != want {
			t.Errorf("%s: want %v", pair, want)
		}
	}
}

func TestWithhold(t *testing.T) {
	for message, want := range map[string]string{
		`"Town 3" is "x5", which is not a number`: `"Town 3" is "…", which is not a number`,
		`unknown player "a"; did you mean "b"?`:   `unknown player "…"; did you mean "…"?`,
		`"["1","2"]" is not a number`:             `"…" is not a number`,
	} {
		if got := Withhold(message, func(quotation string) bool { return quotation != "Town 3" }); got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}
