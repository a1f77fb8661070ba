package cli

import (
	"errors"
	"fmt"
	"strconv"

	"github.com/contender/contender/cmd/cli/internal/load"
	"github.com/contender/contender/games"
	"github.com/contender/contender/internal/conformance"
	"github.com/contender/contender/internal/stats"
	"github.com/contender/contender/internal/text"
)

type conformanceResult struct {
	Game   string           `json:"game"`
	Rules  games.RuleChoice `json:"rules"`
	Passed bool             `json:"passed"`
	Checks []checkResult    `json:"checks"`
	Cost   *costResult      `json:"cost,omitempty"`
}

type checkResult struct {
	Name   string `json:"name"`
	Passed bool   `json:"passed"`
	Reason string `json:"reason,omitempty"`
}

type costResult struct {
	Seconds  float64 `json:"match_seconds"`
	Stated   float64 `json:"stated_seconds"`
	Requests int     `json:"requests"`
}

func (r *conformanceResult) add(name string, err error) {
	check := checkResult{Name: name, Passed: err == nil}
	if err != nil {
		check.Reason, r.Passed = err.Error(), false
	}
	r.Checks = append(r.Checks, check)
}

func (g bound[E]) conform(a *app) (conformanceResult, error) {
	game, err := load.Game(a.loader, g.kind, load.ToPlay)
	if err != nil {
		return conformanceResult{}, err
	}
	result := conformanceResult{Game: game.Info.Name, Rules: game.Info.Rules, Passed: true}
	checks, err := conformance.Check(a.ctx, game)
	for _, check := range checks {
		result.add(check.Name, check.Err)
	}
	return result, err
}

func (g fileGame) conform(a *app) (conformanceResult, error) {
	game, err := load.Game(a.loader, g.kind, load.ToPlay) // which refuses rule flags
	if err != nil {
		return conformanceResult{}, err
	}
	report, err := g.file.Check(a.ctx)
	result := conformanceResult{game.Info.Name, game.Info.Rules, true, nil, &costResult{stats.Digits(report.Seconds, 2), report.Stated, report.Timed}}
	for _, check := range report.Checks {
		result.add(check.Name, check.Err)
	}
	return result, err
}

// checkMeanings say what the checks that every game gets have shown.
var checkMeanings = map[string]string{
	"matches":      "one seed gave one result",
	"seats":        "no seat showed an advantage",
	"constant sum": "the points added up to one total",
	"processes":    "a second process gave the same answers",
}

// checkConformance tests the game itself, and prints how it did.
func (a *app) checkConformance(g Game) error {
	result, err := g.conform(a)
	if err != nil {
		return err
	}
	if a.JSON {
		err = printJSON(a, result)
	} else {
		a.printConformance(result)
	}
	for _, check := range result.Checks {
		if !check.Passed {
			err = errors.Join(err, fmt.Errorf("%s fails the check of %s: %s", result.Game, check.Name, check.Reason))
		}
	}
	return err
}

func (a *app) printConformance(r conformanceResult) {
	a.Heading(games.Info{Name: r.Game, Rules: r.Rules}, nil)
	var rows [][]string
	for _, check := range r.Checks {
		row := []string{check.Name, "passed", checkMeanings[check.Name]}
		if !check.Passed {
			row[1], row[2] = "failed", ""
		}
		rows = append(rows, row)
	}
	a.Table(nil, rows)
	if r.Cost == nil {
		return
	}
	seconds := func(x float64) string { return strconv.FormatFloat(x, 'f', -1, 64) }
	a.Say("")
	a.Say("A request took %s seconds, the mean of %d by the clock. match_seconds is %s.", seconds(r.Cost.Seconds), r.Cost.Requests, seconds(r.Cost.Stated))
	const tolerated = 3 // times; machines differ by as much
	switch ratio := r.Cost.Seconds / r.Cost.Stated; {
	case ratio > tolerated:
		a.Say("Searches will take about %s times as long as they are meant to. Write match_seconds = %s.", text.Number(ratio, 0), seconds(r.Cost.Seconds))
	case ratio < 1.0/tolerated:
		a.Say("Searches will be smaller than they could be. Write match_seconds = %s.", seconds(r.Cost.Seconds))
	}
}
