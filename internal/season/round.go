package season

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"math"
	"slices"
	"unicode/utf8"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/contender/contender/games"
	"github.com/contender/contender/internal/limit"
	"github.com/contender/contender/internal/stats"
	"github.com/contender/contender/internal/text"
)

// A Round is one tournament's results.
type Round struct {
	File     string           `json:"file"`
	Title    string           `json:"title,omitempty"`
	Game     string           `json:"game,omitempty"`
	Rules    games.RuleChoice `json:"rules,omitzero"`
	RankedBy string           `json:"ranked_by"`
	Entrants int              `json:"entrants"`

	finishes []finish
}

// A finish is where someone came, and out of how many. In a league they may have several.
type finish struct {
	name      string
	place, of int
	score     float64
}

func (f finish) worth(by Measure) float64 {
	if by == ByScore {
		return f.score
	} else if f.of == 1 {
		return 1
	}
	return float64(f.of-f.place) / float64(f.of-1)
}

func (r Round) describe() string {
	words := text.Count(r.Entrants, "entrant", "entrants") + ", ranked by " + r.RankedBy
	if rules := r.Rules.String(); rules != "" {
		words = r.Game + " (" + rules + "), " + words
	} else if r.Game != "" {
		words = r.Game + ", " + words
	}
	if r.Title != "" {
		words = r.Title + "; " + words
	}
	return words
}

// published is what a season needs of the JSON of a tournament, or of ratings.
type published struct {
	Title     string
	Game      string
	Rules     games.RuleChoice
	RankedBy  string `json:"ranked_by"`
	Standings []publishedRow
	Ratings   []publishedRow
}

type publishedRow struct {
	Division, Name string
	Members        []string
	Place          int
	Score, Rating  *float64
}

// ReadRound reads the JSON results of a tournament, or of ratings. The name is for messages.
func ReadRound(name string, r io.Reader) (Round, error) {
	round, err := readRound(r)
	if round.File = name; err != nil {
		return round, fmt.Errorf("%s: %w", name, err)
	}
	return round, nil
}

const wanted = "a season needs the .json results of each tournament"

func readRound(r io.Reader) (Round, error) {
	data, err := io.ReadAll(io.LimitReader(r, limit.FileBytes+1))
	if err != nil {
		return Round{}, err
	} else if len(data) > limit.FileBytes {
		return Round{}, fmt.Errorf("it is over %d MiB, which is the limit", limit.FileBytes>>20)
	}
	var p published
	if err := decode(data, &p); err != nil {
		return Round{}, err
	}
	round := Round{Title: p.Title, Game: p.Game, Rules: p.Rules, RankedBy: p.RankedBy}
	if p.Standings == nil {
		p.Standings, round.RankedBy = p.Ratings, "rating"
	}
	if round.Entrants = len(p.Standings); round.Entrants == 0 {
		return round, errors.New("it has no standings; " + wanted)
	}
	sizes, seen := map[string]int{}, map[[2]string]bool{}
	for _, row := range p.Standings {
		sizes[row.Division]++
	}
	for i, row := range p.Standings {
		score, names, key := row.Score, row.Members, [2]string{row.Division, row.Name}
		if score == nil {
			score = row.Rating
		}
		if len(names) == 0 {
			names = []string{row.Name}
		}
		switch {
		case slices.Contains(names, ""), score == nil || math.Abs(*score) > stats.Largest:
			return round, fmt.Errorf("standing %d lacks a name or a score; %s", i+1, wanted)
		case row.Place < 1 || row.Place > sizes[row.Division]:
			return round, fmt.Errorf("standing %d has place %d, among %d", i+1, row.Place, sizes[row.Division])
		case seen[key]:
			return round, fmt.Errorf("standing %d repeats the name %s", i+1, text.Quote(row.Name))
		}
		seen[key] = true
		for _, name := range names {
			round.finishes = append(round.finishes, finish{name, row.Place, sizes[row.Division], *score})
		}
	}
	return round, nil
}

// decode takes UTF-8, or the UTF-16 in which PowerShell saves a command's output.
func decode(data []byte, p *published) error {
	data, _, err := transform.Bytes(unicode.BOMOverride(transform.Nop), data)
	if err != nil || !utf8.Valid(data) {
		return errors.New("it is not UTF-8 text; " + wanted)
	}
	err = json.Unmarshal(data, p)
	line := func(offset int64) int { return 1 + bytes.Count(data[:min(offset, int64(len(data)))], []byte("\n")) }
	if syntax, ok := errors.AsType[*json.SyntaxError](err); ok {
		return fmt.Errorf("line %d: %w; %s", line(syntax.Offset), err, wanted)
	} else if kind, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
		return fmt.Errorf("line %d: a %s is out of place; %s", line(kind.Offset), kind.Value, wanted)
	}
	return err
}
