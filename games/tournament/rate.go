package tournament

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strconv"

	"github.com/contender/contender/games"
	"github.com/contender/contender/internal/text"
)

// Ratings are best first, division by division.
type Ratings []Rating

// A Rating is how one entrant did in the battles given to [Rate].
type Rating struct {
	Division Division `json:"division,omitempty"`
	// Place counts from 1. Equal ratings share a place.
	Place   int     `json:"place"`
	Name    string  `json:"name"`
	Rating  float64 `json:"rating"`
	Battles int     `json:"battles"`
}

// Rate returns the ratings that a league would give for these battles, which
// may be in any order. Seasons count from the lowest number up, and each
// division is rated by itself.
//
// Ratings start at 0. A battle is worth the enemy's rating when the season
// began plus 800·log₂₀(my score / enemy's score), a score of 0 counting as ½,
// and a rating is the mean worth of an entrant's battles.
func Rate(battles []Battle) (Ratings, error) {
	var order []Division
	byDivision := map[Division][]*Battle{}
	for k := range battles {
		b := &battles[k]
		if err := b.check(); err != nil {
			return nil, fmt.Errorf("battle %d: %w", k+1, err)
		}
		if byDivision[b.Division] == nil {
			order = append(order, b.Division)
		}
		byDivision[b.Division] = append(byDivision[b.Division], b)
	}
	ratings := Ratings{}
	for _, name := range order {
		ratings = append(ratings, rateDivision(byDivision[name])...)
	}
	return ratings, nil
}

func (b *Battle) check() error {
	switch {
	case b.A == "" || b.B == "":
		return errors.New("a battle needs two names")
	case b.A == b.B:
		return fmt.Errorf("%s cannot battle itself", text.Quote(b.A))
	case !validScore(b.ScoreA) || !validScore(b.ScoreB):
		return fmt.Errorf("scores must be finite and at least 0, not %v and %v", b.ScoreA, b.ScoreB)
	}
	return nil
}

func rateDivision(battles []*Battle) Ratings {
	var standings []Standing
	index := map[string]int{}
	for _, b := range battles {
		for _, name := range [...]string{b.A, b.B} {
			if _, seen := index[name]; !seen {
				index[name] = len(standings)
				standings = append(standings, Standing{Name: name, entrant: len(standings)})
			}
		}
	}
	slices.SortStableFunc(battles, func(a, b *Battle) int { return cmp.Compare(a.Season, b.Season) })
	rater := newRater(len(standings))
	for k, b := range battles {
		rater.battle(index[b.A], index[b.B], counted(b.ScoreA), counted(b.ScoreB))
		if k+1 == len(battles) || battles[k+1].Season != b.Season {
			rater.endSeason()
		}
	}
	for i := range standings {
		standings[i].Score = rater.rating(i)
	}
	rank(standings, true)
	ratings := make(Ratings, len(standings))
	for k, s := range standings {
		ratings[k] = Rating{battles[0].Division, s.Place, s.Name, s.Score, rater.entrants[s.entrant].battles}
	}
	return ratings
}

// Table returns the ratings as a table, with their divisions if they have any.
func (r Ratings) Table() games.Section {
	columns := []column[Rating]{
		textColumn("division", func(r *Rating) string { return string(r.Division) }),
		textColumn("place", func(r *Rating) string { return strconv.Itoa(r.Place) }),
		textColumn("name", func(r *Rating) string { return r.Name }),
		textColumn("battles", func(r *Rating) string { return strconv.Itoa(r.Battles) }),
		textColumn("rating", func(r *Rating) string { return fixed(r.Rating) }),
	}
	if !slices.ContainsFunc(r, func(r Rating) bool { return r.Division != "" }) {
		columns = columns[1:]
	}
	return tabulate("Ratings", r, columns)
}
