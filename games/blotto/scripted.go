package blotto

import (
	"context"
	"errors"
	"strconv"
	"sync"

	"github.com/contender/contender/games"
	"github.com/contender/contender/games/blotto/internal/script"
	"github.com/contender/contender/internal/stats"
)

// scripted is the game of a script that defines points, legal or both.
//
// It does not embed the plain game, whose prover and local search assume that
// any entry is legal and that towns add up. It offers only what is listed here.
type scripted struct {
	*generalBreeder
	plain   *game
	program *script.Program
	choice  games.RuleChoice
}

var (
	_ games.Describer          = (*scripted)(nil)
	_ games.Batcher[Entry]     = (*scripted)(nil)
	_ games.Measurer[Entry]    = (*scripted)(nil)
	_ games.Profiler[Entry]    = (*scripted)(nil)
	_ games.Tracer[Entry]      = (*scripted)(nil)
	_ games.OperatorSet[Entry] = (*scripted)(nil)
	_ games.Neighbourer[Entry] = (*scripted)(nil)
	_ games.Enumerator[Entry]  = (*scripted)(nil)
	_ games.Sifter[Entry]      = (*scripted)(nil)
	_ games.Adapter[Entry]     = (*scripted)(nil)
	_ games.PartScorer[Entry]  = (*scripted)(nil)
	_ games.Resizer            = (*scripted)(nil)
)

func newScripted(plain *game, program *script.Program, choice games.RuleChoice) *scripted {
	g := &scripted{plain: plain, program: program, choice: choice}
	legalCost := 0.0
	if program.HasLegal() {
		legalCost = max(program.LegalNanoseconds(), 1)
	}
	g.generalBreeder = newGeneralBreeder(plain, func(entry Entry) bool { return legalCost == 0 || must(program.Legal(g.forScript(entry))) }, legalCost)
	return g
}

func (g *scripted) Adapt(ctx context.Context, known []Entry, _ bool) games.Breeder[Entry] {
	fitted := *g
	fitted.generalBreeder = g.adapt(ctx, known)
	return &fitted
}

func (g *scripted) Format(entry Entry) string             { return g.plain.Format(entry) }
func (g *scripted) Distance(a, b Entry) float64           { return g.plain.Distance(a, b) }
func (g *scripted) Traits() []games.Trait                 { return g.plain.Traits() }
func (g *scripted) Profile(entry Entry, values []float64) { g.plain.Profile(entry, values) }
func (g *scripted) Resize(columns int) games.Setting      { return g.plain.Resize(columns) }

// Info is written out, so that a promise that the plain game gains is not made for a script.
func (g *scripted) Info() games.Info {
	plain := g.plain.Info()
	info := games.Info{
		Name: plain.Name, Rules: g.choice, Ranking: plain.Ranking, Points: plain.Points, Certain: true,
		Columns: plain.Columns, Headings: plain.Headings, Genomes: games.AllEntries, MatchCost: plain.MatchCost, BreedCost: g.breedCost,
	}
	if g.program.HasPoints() {
		info.MatchCost = g.program.MatchNanoseconds()
	} else {
		info.ConstantSum = plain.ConstantSum
	}
	if note := g.program.Note(); note != "" {
		info.Notes = []string{note}
	}
	return info
}

// forScript returns an entry as the engine takes it.
func (g *scripted) forScript(entry Entry) script.Entry {
	g.plain.admit(&entry)
	sent := script.Entry{Whole: entry.soldiers}
	if entry.fractions != nil {
		sent.Exact = make([]float64, len(entry.soldiers))
		g.plain.Profile(entry, sent.Exact)
	}
	return sent
}

// must ends the work in hand on a script's error, which has its line and the entries.
func must[T any](value T, err error) T {
	if err != nil {
		games.Fail(err)
	}
	return value
}

// Parse also refuses what the script's legal does, with its reason.
func (g *scripted) Parse(line string) (Entry, error) {
	entry, err := g.plain.Parse(line)
	if err != nil {
		return Entry{}, err
	}
	if sent := g.forScript(entry); !must(g.program.Legal(sent)) {
		return Entry{}, errors.New(must(g.program.WhyIllegal(sent)))
	}
	return entry, nil
}

// Play asks the script for each side's points. More points wins the match.
func (g *scripted) Play(a, b Entry, seed games.Seed) games.Outcome {
	if !g.program.HasPoints() {
		return g.plain.Play(a, b, seed)
	}
	me, them := g.forScript(a), g.forScript(b)
	mine, theirs := must(g.program.Points(me, them)), must(g.program.Points(them, me))
	wins, losses := verdict(mine, theirs)
	return games.Outcome{Wins: float64(wins), Ties: float64(1 - wins - losses), Losses: float64(losses), Points: [2]float64{mine, theirs}}
}

// leastLead is the smallest lead that [stats.RoundScore] keeps, so that sums equal on
// paper tie. The points themselves are not rounded, or three thirds would not make 1.
const leastLead = 0.5e-9

// verdict returns a match's wins and losses, each 0 or 1. It has no branch to mispredict.
func verdict(mine, theirs float64) (won, lost int) {
	if mine-theirs >= leastLead {
		won = 1
	}
	if theirs-mine >= leastLead {
		lost = 1
	}
	return won, lost
}

// Trace shows who sent more to each town, and each side's points. What a town pays is the script's affair.
func (g *scripted) Trace(a, b Entry, seed games.Seed) []games.Section {
	if !g.program.HasPoints() {
		return g.plain.Trace(a, b, seed)
	}
	outcome := g.Play(a, b, seed)
	section := games.Section{Title: "Town by town", Header: []string{"town", "value", "A", "B", "more soldiers"}}
	for town, value := range g.plain.rules.Values {
		mine, theirs := a.at(town), b.at(town)
		leader := [...]string{"B", "neither", "A"}[mine.compare(theirs)+1]
		section.Rows = append(section.Rows, []string{strconv.Itoa(town + 1), strconv.Itoa(value), mine.String(), theirs.String(), leader})
	}
	spell := func(side int) string {
		return strconv.FormatFloat(stats.RoundScore(outcome.Points[side]), 'f', -1, 64)
	}
	result := [...]string{"B wins.", "It is a tie.", "A wins."}[int(outcome.Wins-outcome.Losses)+1]
	section.Notes = []string{"The script's points are " + spell(0) + " for A and " + spell(1) + " for B. " + result}
	return []games.Section{section}
}

// Batch plays on the built-in kernel unless the script defines points.
func (g *scripted) Batch(opponents []Entry) games.Batch[Entry] {
	if !g.program.HasPoints() {
		return struct{ games.Batch[Entry] }{g.plain.Batch(opponents)} // without its local search
	}
	field := make([]script.Entry, len(opponents))
	for i, opponent := range opponents {
		field[i] = g.forScript(opponent)
	}
	return scriptedBatch{g, g.program.Field(field)}
}

type scriptedBatch struct {
	game  *scripted
	field *script.Field
}

// pointsAtOnce is how many opponents the engine is given in a call. More would
// spread a call's own cost further, and fall out of the fastest cache.
const pointsAtOnce = 512

var pointBuffers = sync.Pool{New: func() any { return new([2][pointsAtOnce]float64) }}

// Play adds matches up in the order that a plain batch does, so that fractions round alike.
func (b scriptedBatch) Play(rows []games.Row[Entry], repeats int, theirs []games.Outcome) {
	buffers := pointBuffers.Get().(*[2][pointsAtOnce]float64)
	defer pointBuffers.Put(buffers)
	for i := range rows {
		row := &rows[i]
		me := b.game.forScript(row.Entry)
		for from := row.From; from < row.To; from += pointsAtOnce {
			count := min(pointsAtOnce, row.To-from)
			scored, conceded := buffers[0][:count], buffers[1][:count]
			if err := b.field.Points(me, from, scored, conceded); err != nil {
				games.Fail(err)
			}
			addMatches(&row.Total, theirs[min(from, len(theirs)):], scored, conceded, float64(repeats))
		}
	}
}

// addMatches adds every match to one total, and its other side to theirs, if there are any.
func addMatches(total *games.Outcome, theirs []games.Outcome, scored, conceded []float64, repeats float64) {
	var wins, losses int
	shares := [2]float64{0, repeats}
	pointsFor, pointsAgainst := total.Points[0], total.Points[1]
	conceded = conceded[:len(scored)]
	for i := range scored {
		won, lost := verdict(scored[i], conceded[i])
		mine, others := float64(scored[i]*repeats), float64(conceded[i]*repeats)
		wins, losses, pointsFor, pointsAgainst = wins+won, losses+lost, pointsFor+mine, pointsAgainst+others
		if i < len(theirs) {
			other := &theirs[i]
			other.Wins += shares[lost]
			other.Ties += shares[(1^won^lost)&1]
			other.Losses += shares[won]
			other.Points[0] += others
			other.Points[1] += mine
		}
	}
	record(total, wins, losses, len(scored), repeats)
	total.Points = [2]float64{pointsFor, pointsAgainst}
}
