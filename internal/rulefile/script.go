package rulefile

import (
	"crypto/sha256"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strings"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/contender/contender/games"
	"github.com/contender/contender/internal/outdir"
	"github.com/contender/contender/internal/text"
	"github.com/contender/contender/internal/tomlfile"
)

// NamesScript reports whether a name is a script's, and not a rule set's or a TOML file's.
func NamesScript(name string) bool {
	return strings.EqualFold(filepath.Ext(name), ".star") || strings.EqualFold(filepath.Ext(name), ".py")
}

// definesFunction tells a script that has no such name, as on standard input, from TOML.
var definesFunction = regexp.MustCompile(`(?m)^def +\w+ *\(`)

// ReadScript reads the script at a path, and gives it a name.
func ReadScript(name, path string) (games.Script, error) {
	file, err := os.Open(path)
	if err != nil {
		return games.Script{}, err
	}
	defer file.Close()
	source, err := tomlfile.ReadAll(file)
	if err != nil {
		return games.Script{}, tomlfile.In(name, err)
	}
	return newScript(name, source), nil
}

// newScript gives a script one text however an editor saved it: UTF-8, which
// JSON keeps unchanged, with no byte order mark and with \n for a line's end.
func newScript(name string, source []byte) games.Script {
	decoded, _, _ := transform.Bytes(unicode.BOMOverride(unicode.UTF8.NewDecoder()), source) // it replaces bad bytes
	return games.Script{Name: strings.ToValidUTF8(name, "\ufffd"), Text: strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(string(decoded))}
}

// Pin names a script together with its checksum, as "twist.star@3f2a9c1b".
// A command that repeats a result uses it, so as never to play by other rules.
func Pin(script games.Script) string {
	sum := sha256.Sum256([]byte(script.Text))
	return fmt.Sprintf("%s@%x", script.Name, sum[:4])
}

var pinned = regexp.MustCompile(`(?s)\A(.+)@[0-9a-f]{8}\z`)

// IsPin reports whether a name has the form that [Pin] gives, and is no file's.
func IsPin(name string) bool { return pinned.MatchString(name) && !outdir.Exists(name) }

// FindPinned returns the script that a pin names. If that file has moved or
// changed, it looks for a run's copy, in this folder and two levels below.
func FindPinned(pin string) (games.Script, error) {
	name := pinned.FindStringSubmatch(pin)[1]
	for _, pattern := range []string{"", outdir.ScriptFile, "*/" + outdir.ScriptFile, "*/*/" + outdir.ScriptFile} {
		paths := []string{name}
		if pattern != "" {
			paths, _ = filepath.Glob(filepath.FromSlash(pattern)) // the patterns are well formed
		}
		for _, path := range paths {
			if info, err := os.Stat(path); err != nil || !info.Mode().IsRegular() { // opening a pipe would wait for ever
				continue
			}
			if script, err := ReadScript(name, path); err == nil && Pin(script) == pin {
				return script, nil
			}
		}
	}
	return games.Script{}, errors.New(text.Plain(name) + " has moved or changed since this command was written; in its place, name the copy " +
		outdir.ScriptFile + " that a run's folder keeps, or a file of the lines in the result's JSON")
}
