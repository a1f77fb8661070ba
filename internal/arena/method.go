package arena

import (
	"cmp"
	"strings"

	"github.com/contender/contender/games"
	"github.com/contender/contender/internal/power"
)

// methods returns what Play and Expect hold for, if the game has several ways to play.
func methods[E any](game games.Game[E]) (play, expect string) {
	if approximator, ok := game.(power.Approximator); ok {
		return approximator.Methods()
	}
	return "", ""
}

// Approximates reports whether a game's Play only stands in for its Expect.
func Approximates[E any](game games.Game[E]) bool {
	play, expect := methods(game)
	return play != expect
}

// Method says what kind of number an [Estimate] is: "exact" or "sampled", and
// what it holds for if the game has several ways to play.
func Method[E any](game games.Game[E], sampled bool) string {
	play, expect := methods(game)
	switch {
	case !sampled:
		return holdingFor("exact", expect)
	case play != expect:
		return SampleMethod(game) + " (the " + expect + " where nothing is sampled)"
	}
	return SampleMethod(game)
}

// SampleMethod is Method for means of played matches.
func SampleMethod[E any](game games.Game[E]) string {
	play, _ := methods(game)
	return holdingFor("sampled", play)
}

// PlayMethod is Method for totals of played matches that are free of luck.
func PlayMethod[E any](game games.Game[E]) string {
	play, _ := methods(game)
	return holdingFor("exact", play)
}

func holdingFor(kind, method string) string {
	if method == "" {
		return kind
	}
	return kind + " for the " + method
}

// ScoreName names a ranking's score, in a game's own word for points.
func ScoreName(info games.Info, ranking games.Ranking) string {
	return strings.Replace(ranking.String(), "points", cmp.Or(info.Points, "points"), 1)
}
