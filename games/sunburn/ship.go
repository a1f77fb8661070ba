package sunburn

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/contender/contender/internal/limit"
	"github.com/contender/contender/internal/text"
)

// A system is what fills a slot. The weapons come first.
type system = byte

const (
	gun system = iota
	laser
	missile
	drive
	shield
	systems
)

// letters spells each system.
const letters = "GLMDS"

// A Ship is a gene and the ship that it builds. It can fight under any rules that
// allow its number of slots and its range. Ships with the same gene are equal.
type Ship struct {
	// plan is the gene's systems, then again those that are not shield
	// generators: the core, which stands behind the shields. One string keeps a
	// ship immutable, comparable and a single small allocation.
	plan  string
	slots int32
	wants int32 // the preferred range
	// low and high are the two bits of each core system, the rearmost at bit 0.
	// From them the fast simulator counts what is left of a hull without a loop.
	low, high uint64
}

func newShip(gene []system, wants int) Ship {
	var plan [2 * limit.Slots]system
	var low, high uint64
	n := copy(plan[:], gene)
	for _, s := range gene {
		if s != shield {
			plan[n] = s
			n++
			low, high = low<<1|uint64(s&1), high<<1|uint64(s>>1)
		}
	}
	return Ship{string(plan[:n]), int32(len(gene)), int32(wants), low, high}
}

// wanting returns the ship with another preferred range.
func (s Ship) wanting(at int) Ship {
	s.wants = int32(at)
	return s
}

func (s Ship) gene() string    { return s.plan[:s.slots] }
func (s Ship) core() string    { return s.plan[s.slots:] }
func (s Ship) generators() int { return int(s.slots) - len(s.core()) }

// String returns the ship's gene in canonical notation.
func (s Ship) String() string { return spell(s.gene()) + strconv.Itoa(int(s.wants)) }

func spell(row string) string {
	spelled := []byte(row)
	for i, s := range spelled {
		spelled[i] = letters[s]
	}
	return string(spelled)
}

func (g *game) Format(ship Ship) string { return ship.String() }

// Normalise moves the shield generators to the front, where their shields stand.
func (g *game) Normalise(ship Ship) Ship {
	return newShip(append(slices.Repeat([]system{shield}, ship.generators()), ship.core()...), int(ship.wants))
}

// Parse takes the letters in either case and in groups, with brackets, quotes
// or separators around them and before the range.
func (g *game) Parse(entry string) (Ship, error) {
	entry = strings.TrimFunc(entry, isPadding)
	if entry == "" {
		return Ship{}, fmt.Errorf("the entry is empty; %s", g.shape())
	}
	split := strings.IndexAny(entry, "0123456789")
	if split < 0 {
		split = len(entry)
	}
	if split > 0 && entry[split-1] == '-' {
		split-- // a sign, not a separator
	}
	var buffer [32]system
	gene, err := g.parseGene(entry[:split], buffer[:0])
	if err != nil {
		return Ship{}, err
	}
	wants, err := g.parseRange(entry[split:])
	if err != nil {
		return Ship{}, err
	}
	if len(gene) != g.rules.Slots {
		return Ship{}, fmt.Errorf("the gene has %s, not %d", text.Count(len(gene), "letter", "letters"), g.rules.Slots)
	}
	return newShip(gene, wants), nil
}

func isPadding(r rune) bool {
	return unicode.IsSpace(r) || strings.ContainsRune(",;:|/_()[]{}<>\"'‘’“”\u200b\ufeff", r)
}

func (g *game) parseGene(typed string, gene []system) ([]system, error) {
	for _, r := range typed {
		if 'a' <= r && r <= 'z' {
			r += 'A' - 'a'
		}
		if s := strings.IndexRune(letters, r); s >= 0 {
			gene = append(gene, system(s))
		} else if r != '-' && !isPadding(r) {
			return nil, fmt.Errorf("letter %d is %s, which is none of G (gun), L (laser), M (missile), D (drive) and S (shield)", len(gene)+1, text.Quote(string(r)))
		}
	}
	if len(gene) == 0 {
		return nil, fmt.Errorf("no letters come before the range; %s", g.shape())
	}
	return gene, nil
}

func (g *game) parseRange(typed string) (int, error) {
	if typed == "" {
		return 0, fmt.Errorf("the preferred range is missing; %s", g.shape())
	}
	// A spreadsheet may write a whole number as 16.0.
	whole, fraction, _ := strings.Cut(typed, ".")
	wants, err := strconv.Atoi(whole)
	if strings.Trim(fraction, "0") != "" || errors.Is(err, strconv.ErrSyntax) {
		return 0, fmt.Errorf("the preferred range %s is not a whole number; %s", text.Quote(typed), g.shape())
	}
	if wants < 1 || wants > g.rules.MaxRange {
		return 0, fmt.Errorf("the preferred range must be from 1 to %d, not %s", g.rules.MaxRange, text.Quote(typed))
	}
	return wants, nil
}

func (g *game) shape() string {
	return fmt.Sprintf("a gene is %s from %s, then a range from 1 to %d", text.Count(g.rules.Slots, "letter", "letters"), letters, g.rules.MaxRange)
}
