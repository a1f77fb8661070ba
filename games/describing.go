package games

import "context"

// This file holds the capabilities that explain a game to people.

// A Profiler is a game that can say what an entry is made of, for histories and charts.
type Profiler[E any] interface {
	Traits() []Trait
	// Profile writes an entry's value for each trait into values.
	Profile(entry E, values []float64)
}

// A Trait is one number that describes an entry.
type Trait struct {
	// Name is a column heading in snake case, such as "missiles".
	Name string
	// Unit says what the number counts, such as "slots per ship".
	Unit string
	// Part marks the traits that add up to a whole entry. They share a unit
	// and are charted together.
	Part bool
	// Mapped marks the two traits that a map of entries has for its axes, unless the
	// user names others. Without such marks it has the first two that vary.
	Mapped bool `json:",omitempty"`
}

// A Normaliser is a game in which entries that are written differently can play exactly alike.
type Normaliser[E any] interface {
	// Normalise returns an entry as it is built for play. That is a legal entry
	// whose every match ends as this one's does, and the same for all that play alike.
	Normalise(entry E) E
}

// A Tracer is a game that can explain a match.
type Tracer[E any] interface {
	// Trace tells the match that Play(a, b, seed) plays, calling the sides A and B
	// and nothing else by those letters, since callers may exchange them.
	Trace(a, b E, seed Seed) []Section
}

// A Section is part of an explanation: a title, a table, then notes. Any of them may be empty.
type Section struct {
	Title  string     `json:"title,omitempty"`
	Header []string   `json:"header,omitempty"`
	Rows   [][]string `json:"rows,omitempty"`
	Notes  []string   `json:"notes,omitempty"`
}

// An Adviser is a game with more to say about a pairing than its odds.
type Adviser[E any] interface {
	Advise(a, b E) Findings
}

// Findings are an explanation for people, with figures for programs.
type Findings struct {
	Sections []Section
	Figures  []Figure
}

// A Figure is a named list of numbers, often of one. Its name is in snake case.
type Figure struct {
	Name   string
	Values []float64
}

// An Analyser is a game that can answer questions about itself by computation.
// An experiment names a study and checks claims against its figures.
type Analyser interface {
	Studies() []Study
}

// A Study is one such computation.
type Study struct {
	Name string
	// Figures names the one-valued figures that Run reports, so that an
	// experiment's claims can be checked for slips before any work is done.
	Figures []string
	// Exact promises that the figures do not depend on the seed, so that one run settles a claim.
	Exact bool
	Run   func(ctx context.Context, seed Seed, workers int) (Findings, error)
}

// A RuleCharter is a game whose rules are worth a chart.
type RuleCharter interface {
	Curves() Curves
}

// Curves are functions of one variable, such as each weapon's chance to hit by range.
type Curves struct {
	Title, XLabel, YLabel string
	X                     []float64
	Names                 []string
	Y                     [][]float64 // a list for each name, as long as X
}

// A PlayerNamer is a game with built-in players that are entered by name.
type PlayerNamer interface {
	// Players lists them as a user would type them, such as "always:N".
	Players() []string
}

// A Resizer is a game whose rules can follow the numbered columns of a file's header.
type Resizer interface {
	// Resize returns the setting that gives an entry this many columns.
	Resize(columns int) Setting
}
