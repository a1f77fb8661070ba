package rulefile

import (
	"errors"
	"fmt"
	"path/filepath"
	"strings"

	"github.com/contender/contender/games"
	"github.com/contender/contender/internal/text"
)

// CheckGameFileNamed says what is wrong unless the user has named a game file just when
// a folder has stored one. It does not offer the folder's own path, which anyone may have written.
func CheckGameFileNamed(folder string, stored games.Script, named string) error {
	switch {
	case stored.Text != "" && named == "":
		return fmt.Errorf("%s was begun with the game file %s, and a folder never starts a program; name your copy of that file with Options.GameFile=FILE",
			folder, text.Quote(filepath.Base(stored.Name)))
	case stored.Text == "" && named != "":
		return fmt.Errorf("%s was not begun with a game file; leave out Options.GameFile", folder)
	}
	return nil
}

// CompareGameFiles names the first difference between two stored game files, either of which may be none.
func CompareGameFiles(then, now games.Script) error {
	if then.Text == now.Text {
		return nil
	}
	before, after := strings.Split(then.Text, "\n"), strings.Split(now.Text, "\n")
	for i := range min(len(before), len(after)) {
		if before[i] != after[i] && before[i] != "" && after[i] != "" {
			return fmt.Errorf("the game file had %s, and now has %s; put that back, or start afresh", text.Plain(before[i]), text.Plain(after[i]))
		}
	}
	return errors.New("the game files are not the same")
}
