package spec

import (
	"slices"

	"github.com/contender/contender/games"
	"github.com/contender/contender/internal/rulefile"
)

// A Locator gives the paths of the files that an experiment file names.
type Locator struct {
	Field func(*Field) string
	// Script is given the script's place in [File.Scripts], and its name as written.
	Script func(i int, name string) string
}

// loadScripts reads the rule scripts that arms name, each once.
func (file *File) loadScripts(locate Locator) error {
	for _, a := range file.Arms {
		name := a.RuleSet.Text
		if !rulefile.NamesScript(name) {
			continue
		}
		i := slices.IndexFunc(file.Scripts, func(s games.Script) bool { return s.Name == name })
		if i < 0 {
			i = len(file.Scripts)
			script, err := rulefile.ReadScript(name, locate.Script(i, name))
			if err != nil {
				return a.At("rules", err)
			}
			file.Scripts = append(file.Scripts, script)
		}
		a.Script = file.Scripts[i]
	}
	return nil
}
