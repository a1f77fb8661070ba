// Package season totals the published results of several rounds.
package season

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"

	"github.com/contender/contender/games"
	"github.com/contender/contender/internal/stats"
	"github.com/contender/contender/internal/text"
)

// A Measure says what a round is worth to an entrant.
type Measure string

// The measures.
const (
	ByRank  Measure = "rank"  // (n − place)/(n − 1), among n entrants
	ByScore Measure = "score" // the round's own score
)

// Options say how to total a season.
type Options struct {
	Title string
	By    Measure // the default is ByRank
	Best  int     // how many of each person's rounds count; 0 means all
	// Renames say that a name in any round is another.
	Renames []Rename
}

// A Result is a season's standings.
type Result struct {
	Title     string     `json:"title,omitempty"`
	By        Measure    `json:"by"`
	Best      int        `json:"best,omitempty"`
	Rounds    []Round    `json:"rounds"`
	Standings []Standing `json:"standings"`
	// Warnings are for the organiser, and are not published.
	Warnings []string `json:"-"`
}

// A Standing is one person's season.
type Standing struct {
	Place int     `json:"place"`
	Name  string  `json:"name"`
	Total float64 `json:"total"`
	// Rounds holds what each was worth, and Places the place in it. Both are 0 for one that was missed.
	Rounds []float64 `json:"rounds"`
	Places []int     `json:"places"`
	// Dropped numbers, from 1, the rounds that were played and do not count.
	Dropped []int `json:"dropped,omitempty"`
	// Moved is the places gained by the last round. It is nil for someone who played no other.
	Moved *int `json:"moved,omitempty"`
}

// Total totals at least one round, oldest first.
func Total(rounds []Round, opts Options) (*Result, error) {
	r := &Result{Title: opts.Title, By: cmp.Or(opts.By, ByRank), Best: opts.Best, Rounds: rounds}
	if err := rename(rounds, opts.Renames); err != nil {
		return nil, err
	}
	people := gather(rounds, r.By)
	r.Warnings = nameWarnings(people)
	if i := slices.IndexFunc(rounds, func(round Round) bool { return round.RankedBy != rounds[0].RankedBy }); i >= 0 && r.By == ByScore {
		r.Warnings = append(r.Warnings, fmt.Sprintf("%s is ranked by %s and %s by %s, so their scores are not alike; by rank, every round would weigh the same",
			rounds[0].File, rounds[0].RankedBy, rounds[i].File, rounds[i].RankedBy))
	}
	before := map[string]int{}
	for _, s := range standingsAfter(people, len(rounds)-1, r.Best) {
		before[s.Name] = s.Place
	}
	r.Standings = standingsAfter(people, len(rounds), r.Best)
	for i, s := range r.Standings {
		if place, ok := before[s.Name]; ok {
			r.Standings[i].Moved = new(place - s.Place)
		}
	}
	return r, nil
}

// standingsAfter ranks those who played any of the first so many rounds. Equal totals share a place.
func standingsAfter(people []*person, rounds, best int) (standings []Standing) {
	for _, p := range people {
		s := Standing{Name: p.name(), Places: p.places[:rounds]}
		if !slices.ContainsFunc(s.Places, func(place int) bool { return place > 0 }) {
			continue
		}
		order := make([]int, rounds)
		for k, worth := range p.worths[:rounds] {
			order[k], s.Rounds = k, append(s.Rounds, stats.RoundScore(worth))
		}
		slices.SortStableFunc(order, func(a, b int) int {
			return cmp.Or(cmp.Compare(p.worths[b], p.worths[a]), min(p.places[b], 1)-min(p.places[a], 1)) // a missed round is the first to go
		})
		for nth, k := range order {
			if best == 0 || nth < best {
				s.Total += p.worths[k]
			} else if s.Places[k] > 0 {
				s.Dropped = append(s.Dropped, k+1)
			}
		}
		slices.Sort(s.Dropped)
		s.Total = stats.RoundScore(s.Total)
		standings = append(standings, s)
	}
	slices.SortFunc(standings, func(a, b Standing) int { return cmp.Or(cmp.Compare(b.Total, a.Total), cmp.Compare(a.Name, b.Name)) })
	for i := range standings {
		if standings[i].Place = i + 1; i > 0 && standings[i].Total == standings[i-1].Total {
			standings[i].Place = standings[i-1].Place
		}
	}
	return standings
}

// Summary says in a sentence how the season is totalled.
func (r *Result) Summary() string {
	worth, counted := "from 1 for first place to 0 for last", "all of them"
	if r.By == ByScore {
		worth = "its own score"
	}
	if r.Best > 0 && r.Best < len(r.Rounds) {
		counted = "each entrant's best " + strconv.Itoa(r.Best)
	}
	return fmt.Sprintf("%s in %s, totalled over %s. A round is worth %s, or 0 if it was missed.",
		text.Count(len(r.Standings), "entrant", "entrants"), text.Count(len(r.Rounds), "round", "rounds"), counted, worth)
}

// Table returns the standings, with a note for each round.
func (r *Result) Table() games.Section {
	table := games.Section{Title: "Standings", Header: []string{"place", "name", "total", "moved"}}
	for k, round := range r.Rounds {
		table.Header = append(table.Header, "round "+strconv.Itoa(k+1))
		table.Notes = append(table.Notes, fmt.Sprintf("Round %d: %s.", k+1, round.describe()))
	}
	drops := slices.ContainsFunc(r.Standings, func(s Standing) bool { return s.Dropped != nil })
	if drops {
		table.Header = append(table.Header, "dropped")
	}
	figure := func(x float64) string { return text.Number(x, 3) }
	if r.By == ByRank {
		figure = func(x float64) string { return strconv.FormatFloat(x, 'f', 3, 64) }
	}
	for _, s := range r.Standings {
		row := []string{strconv.Itoa(s.Place), s.Name, figure(s.Total), r.movement(s)}
		for k, worth := range s.Rounds {
			if row = append(row, ""); s.Places[k] > 0 {
				row[len(row)-1] = figure(worth)
			}
		}
		if drops {
			var dropped []string
			for _, k := range s.Dropped {
				dropped = append(dropped, "round "+strconv.Itoa(k))
			}
			row = append(row, text.List(dropped, "and"))
		}
		table.Rows = append(table.Rows, row)
	}
	return table
}

func (r *Result) movement(s Standing) string {
	switch {
	case s.Moved == nil && len(r.Rounds) > 1:
		return "new"
	case s.Moved == nil || *s.Moved == 0:
		return ""
	case *s.Moved > 0:
		return "up " + strconv.Itoa(*s.Moved)
	}
	return "down " + strconv.Itoa(-*s.Moved)
}

// Climber says who gained most places in the last round, if anyone did.
func (r *Result) Climber() (string, bool) {
	gain := func(s Standing) int { return *cmp.Or(s.Moved, new(0)) }
	best := slices.MaxFunc(r.Standings, func(a, b Standing) int { return gain(a) - gain(b) })
	return best.Name + ", " + r.movement(best), gain(best) > 0
}
