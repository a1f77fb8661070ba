package games

import (
	"bytes"
	"encoding/json"
	"strings"
)

// A Script is rules written as a program, for a [Kind] that ReadsScripts. It
// holds the program's text, so that a stored result needs no other file.
type Script struct {
	// Name is what errors and headings call it, such as its file's path.
	Name string
	Text string
}

// scriptJSON is a script as JSON shows it: line by line, for people to read.
type scriptJSON struct {
	Name  string   `json:"name"`
	Lines []string `json:"lines"`
}

// MarshalJSON writes the script's "name" and "lines".
func (s Script) MarshalJSON() ([]byte, error) {
	var buffer bytes.Buffer
	encoder := json.NewEncoder(&buffer)
	encoder.SetEscapeHTML(false) // that is for the caller's encoder to choose
	err := encoder.Encode(scriptJSON{s.Name, strings.Split(s.Text, "\n")})
	return buffer.Bytes(), err
}

// UnmarshalJSON reads what [Script.MarshalJSON] writes.
func (s *Script) UnmarshalJSON(data []byte) error {
	var read scriptJSON
	err := json.Unmarshal(data, &read)
	*s = Script{read.Name, strings.Join(read.Lines, "\n")}
	return err
}
