package season

import (
	"reflect"
	"strings"
	"testing"
)

func total(t *testing.T, opts Options, files ...string) *Result {
	t.Helper()
	var rounds []Round
	for _, file := range files {
		round, err := ReadRound("f", strings.NewReader(file))
		if err != nil {
			t.Fatal(err)
		}
		rounds = append(rounds, round)
	}
	result, err := Total(rounds, opts)
	if err != nil {
		t.Fatal(err)
	}
	return result
}

func TestTeamsDivisionsAndRatings(t *testing.T) {
	result := total(t, Options{Best: 2},
		`{"standings": [{"place": 1, "name": "A & B", "members": ["A", "B"], "score": 3}, {"place": 2, "name": "C & D", "members": ["C", "D"], "score": 0}]}`,
		`{"standings": [{"division": "nano", "place": 1, "name": "C", "score": 9}, {"division": "nano", "place": 2, "name": "A", "score": 1},
			{"division": "mini", "place": 1, "name": "D", "score": 5}, {"division": "mini", "place": 2, "name": "B", "score": 4}, {"division": "mini", "place": 3, "name": "C", "score": 3}]}`,
		"\ufeff"+`{"ratings": [{"place": 1, "name": "C", "rating": 10}, {"place": 2, "name": "B", "rating": -10}]}`)
	want := []Standing{
		{1, "C", 2, []float64{0, 1, 1}, []int{2, 1, 1}, []int{1}, new(1)},
		{2, "B", 1.5, []float64{1, 0.5, 0}, []int{1, 2, 2}, []int{3}, new(-1)},
		{3, "A", 1, []float64{1, 0, 0}, []int{1, 2, 0}, nil, new(-1)},
		{3, "D", 1, []float64{0, 1, 0}, []int{2, 1, 0}, nil, new(-1)},
	}
	if !reflect.DeepEqual(result.Standings, want) || result.Warnings != nil {
		t.Errorf("got %+v, %q", result.Standings, result.Warnings)
	}
}

func TestTwoSpellingsInOneRoundAreTwoPeople(t *testing.T) {
	result := total(t, Options{}, `{"standings": [{"place": 1, "name": "ada", "score": 1}, {"place": 2, "name": "Ada", "score": 0}]}`, `{"standings": [{"place": 1, "name": "Ada", "score": 0}]}`)
	if s := result.Standings; len(s) != 2 || s[0].Total != 1 || s[1].Total != 1 {
		t.Errorf("got %+v", s)
	}
}

func FuzzReadRound(f *testing.F) {
	f.Add(`{"standings": [{"place": 1, "name": "A", "members": ["B", "C"], "score": 3}]}`)
	f.Add(`{"standings": [{"place": 1, "name": "A", "members": [], "score": 3}]}`)
	f.Add(`{"ratings": [{"place": 2, "name": "A", "rating": 1e300}]}`)
	f.Fuzz(func(t *testing.T, file string) {
		round, err := ReadRound("f", strings.NewReader(file))
		if err != nil {
			return
		}
		if result, err := Total([]Round{round}, Options{}); err != nil || len(result.Standings) == 0 || result.Standings[0].Total > 1 {
			t.Errorf("got %+v, %v", result, err)
		}
	})
}
