package tournament

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/contender/contender/games"
	"github.com/contender/contender/internal/limit"
	"github.com/contender/contender/internal/progress"
	"github.com/contender/contender/internal/text"
)

// league plays the League schedule: every division one on one, then again in melees.
func (c *contest[E]) league(ctx context.Context, result *Result) error {
	// Every battle may be kept, so a league of more seasons has room for fewer entrants.
	if most := defaultSeasons * limit.Entries / c.Seasons; len(c.entries) > most {
		return fmt.Errorf("a league of %d seasons has room for %d entrants, not %d; lower Options.Seasons", c.Seasons, most, len(c.entries))
	}
	members, leftOut, err := divide(c.field.Entrants, c.Divisions)
	if err != nil {
		return err
	}
	result.Rejected = append(result.Rejected, leftOut...)
	result.RankedBy = "rating"
	if c.MostPairings > 0 {
		result.Pairings = &Pairings{Counted: "score"}
	}
	parts := progress.Func(c.Progress).Split(1, meleeSize-1)
	if result.Standings, err = c.playDivisions(ctx, oneOnOne, members, result, parts[0]); err != nil {
		return err
	}
	if len(result.Standings) == 0 {
		return errors.New("no division has the 2 entrants that it needs; for one open division, remove the size column")
	}
	result.Melee, err = c.playDivisions(ctx, melee, members, result, parts[1])
	return err
}

// playDivisions plays one of the two leagues and returns its standings. For
// the one-on-one league it also adds the battles and the notes to the result;
// the melees would give the same notes, since as many are promoted in both.
func (c *contest[E]) playDivisions(ctx context.Context, kind leagueKind, members map[Division][]int, result *Result, report progress.Func) ([]Standing, error) {
	costs := make([]float64, len(divisionOrder))
	for d, name := range divisionOrder {
		costs[d] = float64(len(members[name]))
	}
	parts := report.Split(costs...)
	promoted := map[Division][]int{}
	var all []Standing
	for d, name := range divisionOrder {
		entrants := slices.Sorted(slices.Values(slices.Concat(members[name], promoted[name])))
		if len(entrants) < 2 {
			if len(members[name]) == 1 && kind == oneOnOne {
				result.Notes = append(result.Notes, fmt.Sprintf("the %s division did not run: %s is its only entrant", name, text.Quote(c.name(entrants[0]))))
			}
			continue
		}
		standings, pairings, err := c.playDivision(ctx, kind, name, entrants, result, parts[d])
		if err != nil {
			return nil, err
		} else if pairings != nil {
			byRow(pairings, standings, len(all))
			result.Pairings.List = append(result.Pairings.List, pairings...)
		}
		for k := range standings {
			standings[k].Promoted = slices.Contains(promoted[name], standings[k].entrant)
		}
		if next := name.above(); next != "" && (next != Sonnet || slices.Contains(c.Divisions, Sonnet)) {
			for _, s := range standings[:promotions(len(standings))] {
				promoted[next] = append(promoted[next], s.entrant)
			}
		}
		all = append(all, standings...)
	}
	return all, nil
}

// playDivision returns a division's standings, and the pairings of entrants that there is room for.
// It adds to the result those of its battles that are one on one and are to be kept.
func (c *contest[E]) playDivision(ctx context.Context, kind leagueKind, name Division, entrants []int, result *Result, report progress.Func) ([]Standing, []Pairing, error) {
	d := division[E]{c.referee, kind, name, pick(c.entries, entrants), nil}
	if name == Femto {
		for _, i := range entrants {
			d.sizes = append(d.sizes, c.field.Entrants[i].Size)
		}
	}
	keepAll := kind == oneOnOne && !c.OmitBattles
	if keepAll {
		result.Battles = slices.Grow(result.Battles, c.Seasons*(len(entrants)+1)/2)
	}
	records := make([]games.Outcome, len(entrants))
	var pairings []Pairing
	rater, err := d.play(ctx, report, func(season int, f *fixture) {
		records[f.a].Add(f.outcome)
		records[f.b].Add(f.outcome.Flip())
		a, b := entrants[f.a], entrants[f.b]
		switch {
		case kind != oneOnOne || c.MostPairings == 0:
		case len(result.Pairings.List)+len(pairings) < c.MostPairings:
			pairings = append(pairings, scoredPairing(a, b, f.outcome.Points[0], f.outcome.Points[1]))
			pairings[len(pairings)-1].Season = season
		default:
			result.Pairings.Omitted = "The league is large, so only its first battles are listed."
		}
		if keepAll || kind == oneOnOne && (a == c.followed || b == c.followed) {
			result.Battles = append(result.Battles, Battle{
				Division: name, Season: season, A: c.name(a), B: c.name(b),
				ScoreA: f.outcome.Points[0], ScoreB: f.outcome.Points[1], seed: f.seed,
			})
		}
	})
	if err != nil {
		return nil, nil, err
	}
	standings := make([]Standing, len(entrants))
	for k, i := range entrants {
		standings[k] = c.standing(i, records[k], rater.rating(k))
		standings[k].Division, standings[k].Played = name, rater.entrants[k].battles
		standings[k].Points = roundedPoints(records[k])
	}
	rank(standings, true)
	return standings, pairings, nil
}
