package crowd

import (
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/contender/contender/games"
)

var riddler = Board{Values: []int{1, 2, 3, 4, 5, 6, 7, 8, 9, 10}, Soldiers: 100, Unit: 1}

func contest(board Board) Contest[[]int64] {
	return Contest[[]int64]{
		Board: board, Entry: slices.Clone[[]int64], Sent: slices.Clone[[]int64],
		Mutate: func(sent []int64, _ *games.Rand) []int64 { return sent },
	}
}

func total(sent []int64) (total int64) {
	for _, soldiers := range sent {
		total += soldiers
	}
	return total
}

func TestPeopleKeepToAnyBoard(t *testing.T) {
	rng, even := games.Seed(1).Rand(), Unfitted()
	for range 300 {
		board := Board{Soldiers: []int64{0, 1, 7, 100, 1000, 1e9}[rng.IntN(6)], Unit: 1, HoldBack: rng.IntN(2) == 0, ByPoints: rng.IntN(2) == 0}
		for range []int{0, 1, 4, 12, 200}[rng.IntN(5)] {
			board.Values = append(board.Values, rng.IntN(4)*[]int{1, 1e8}[rng.IntN(2)])
		}
		board.Values = append(board.Values, 1)
		model := contest(board).ModelOf(&even)
		for range 10 {
			idea, _ := model.Person(&rng)
			tweaked := model.Tweak(idea, &rng)
			if slices.Min(idea) < 0 || slices.Min(tweaked) < 0 || total(idea) != board.Soldiers || total(tweaked) > board.Soldiers || !board.HoldBack && total(tweaked) < board.Soldiers {
				t.Fatalf("%+v: %v is tweaked to %v", board, idea, tweaked)
			}
		}
	}
}

func TestHabitsShowInEntries(t *testing.T) {
	const all, level, proportion = 4, 0, 2
	value := func(sent []int64) (won int) {
		for town, soldiers := range sent {
			if soldiers > 3 {
				won += riddler.Values[town]
			}
		}
		return won
	}
	for name, c := range map[string]struct {
		choices Choices
		holds   func(sent []int64) bool
	}{
		"even": {Choices{AimToWin: all}, func(sent []int64) bool { return slices.Min(sent) == 10 }},
		"by value": {Choices{AimToWin: all, Slope: proportion}, func(sent []int64) bool {
			return sent[0] <= 2 && sent[4] >= 9 && sent[4] <= 10 && sent[9] >= 18
		}},
		"bare majority": {Choices{AimToWin: justOverHalf, Slope: level, Token: 1, Taste: 3}, func(sent []int64) bool {
			return value(sent) >= 28 && value(sent) <= 34 && slices.Min(sent) == 1
		}},
		"round": {Choices{AimToWin: 2, Rounding: usesRounding, Wobble: 2}, func(sent []int64) bool { return !slices.ContainsFunc(sent, func(n int64) bool { return n%5 != 0 }) }},
		"one above": {Choices{AimToWin: justOverHalf, Rounding: oneAbove}, func(sent []int64) bool {
			return !slices.ContainsFunc(sent, func(n int64) bool { return n > 5 && n%5 != 1 })
		}},
	} {
		rng := games.Seed(1).Rand()
		c.choices[AimForPoints] = Unused
		for range 200 {
			if sent := riddler.idea(c.choices, &rng); !c.holds(sent) {
				t.Fatalf("%s: %v", name, sent)
			}
		}
	}
}

func TestARestrictionOnOrderIsMetBySorting(t *testing.T) {
	c, mended := contest(riddler), 0
	c.Legal = func(sent []int64) bool { return slices.IsSorted(sent) }
	c.Mend = func([]int64, *games.Rand) []int64 { mended++; return slices.Repeat([]int64{10}, 10) }
	rng, model := games.Seed(1).Rand(), c.Model()
	for range 500 {
		if idea, _ := model.Person(&rng); !c.Legal(idea) || !c.Legal(model.Tweak(idea, &rng)) {
			t.Fatalf("%v or its tweak is illegal", idea)
		}
	}
	if mended > 25 {
		t.Errorf("%d ideas needed mending", mended)
	}
}

func TestTheFitIsWhole(t *testing.T) {
	for habit, shares := range fitted.Shares {
		if len(shares) != len(Levels[habit].Names) || math.Abs(sum(shares)-1) > 0.005 {
			t.Errorf("%s has the shares %v; run fitcrowd again", Levels[habit].Habit, shares)
		}
	}
}

func TestARoundOfAnotherSizeIsCarriedOver(t *testing.T) {
	falling := func(sent []int64) bool { return sent[0] >= sent[1] }
	for _, c := range []struct {
		board        Board
		legal        func([]int64) bool
		rows         [][]float64
		want, change string
	}{
		{Board{Values: []int{1, 2}, Soldiers: 10}, nil, [][]float64{{4, 6}, {5, 5}, {40, 60}}, "[]", ""},
		{Board{Values: []int{1, 2}, Soldiers: 100, HoldBack: true}, nil, [][]float64{{4, 6}, {5, 5}, {2, 3}}, "[[40 60] [50 50] [20 30]]", "from 10 soldiers over 2 towns to 100"},
		{Board{Values: []int{1, 2}, Soldiers: 100, HoldBack: true}, nil, [][]float64{{20, 30}, {25, 25}, {50, 50}}, "[]", ""},
		{Board{Values: []int{1, 2, 3, 4}, Soldiers: 10}, nil, [][]float64{{2, 8}}, "[[1 1 4 4]]", "over 2 towns to 10 soldiers over 4"},
		{Board{Values: []int{1, 2}, Soldiers: 10}, nil, [][]float64{{10, 0, 0, 0}, {0, 10, 0, 0}, {1, 2, 3, 4}}, "[[10 0] [10 0] [3 7]]", "over 4 towns to"},
		{Board{Values: []int{1, 2}, Soldiers: 10}, falling, [][]float64{{4, 6}, {3, 7}, {8, 2}}, "[[6 4] [7 3] [8 2]]", "that these rules allow"},
		{Board{Values: []int{1, 2}, Soldiers: 10}, falling, [][]float64{{6, 4}, {3, 7}, {8, 2}}, "[]", ""},
	} {
		c.board.Unit = 1
		rules := contest(c.board)
		rules.Legal, rules.Mend = c.legal, func(sent []int64, _ *games.Rand) []int64 { return []int64{sent[1], sent[0]} }
		if entries, change := rules.Model().Carry(c.rows); fmt.Sprint(entries) != c.want || !strings.Contains(change, c.change) {
			t.Errorf("%v under %+v: got %v, %q", c.rows, c.board, entries, change)
		}
	}
}
