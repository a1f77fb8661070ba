package spec

import (
	"fmt"
	"slices"
	"strings"

	"github.com/contender/contender/games"
)

// InForce lists the arm's rules, the settings that its model uses and whatever
// else its keys set, once the game has been opened.
func (a *Arm) InForce() (settings []games.Setting) {
	add := func(key string, value any) {
		if !slices.ContainsFunc(settings, func(s games.Setting) bool { return s.Key == key }) {
			settings = append(settings, games.Setting{Key: key, Value: fmt.Sprint(value)})
		}
	}
	add("rules", a.Rules)
	if a.Study != "" {
		add("study", a.Study)
		return settings
	}
	s := a.Settings
	add("model", s.Model)
	add("population", s.Population)
	if a.Budget == 0 {
		add("generations", s.Generations)
	}
	used := func(key string, value any) {
		if s.Model.Uses(key) {
			add(key, value)
		}
	}
	used("events", s.Events)
	used("elite", *s.Elite)
	if !s.Unranked {
		add("sample", s.Sample)
		add("repeats", s.Repeats)
	}
	if s.Selection > 0 {
		used("selection", s.Selection)
	}
	if *s.Immigrants > 0 {
		used("immigrants", *s.Immigrants)
	}
	used("crossover_rate", *s.CrossoverRate)
	used("mutation_rate", *s.MutationRate)
	used("map", s.Map)
	if s.Cooling != nil {
		used("cooling", *s.Cooling)
	}
	if s.Islands > 1 {
		add("migrate_every", s.MigrateEvery)
		add("migrants", *s.Migrants)
	}
	for _, pair := range a.Pairs {
		if !strings.HasPrefix(pair.Key, RulePrefix) {
			add(pair.Key, pair.String())
		}
	}
	return settings
}

// SizedApart returns the keys that the file leaves to be sized, and that then differ from arm to arm.
func (file *File) SizedApart() (keys []string) {
	sized := map[string]string{}
	for _, a := range file.Arms {
		for _, s := range a.InForce() {
			if s.Key == "rules" || lineOf(a.Pairs, s.Key, 0) > 0 {
				continue
			}
			if other, ok := sized[s.Key]; ok && other != s.Value && !slices.Contains(keys, s.Key) {
				keys = append(keys, s.Key)
			}
			sized[s.Key] = s.Value
		}
	}
	return keys
}

// SettingsByKey is [Arm.InForce] as JSON shows it.
func (a *Arm) SettingsByKey() map[string]string {
	byKey := map[string]string{}
	for _, s := range a.InForce() {
		byKey[s.Key] = s.Value
	}
	return byKey
}
