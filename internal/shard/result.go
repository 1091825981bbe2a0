package shard

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"os"
	"slices"
	"strconv"
	"strings"

	"github.com/purser-iac/purser/internal/textfile"
)

// version is that of the file, with all that commands put in it.
const version = 1

// A Run holds what all the shards of one run have in common, by a name that a message can show: "nodes", "--compat".
// It must not depend on the machine or on where the code is checked out.
type Run map[string]string

// A Result is the file in which a shard hands on what it found.
type Result struct {
	Version int `json:"version"`
	// Command made the result, and knows how to read Found.
	Command string          `json:"command"`
	Shard   Part            `json:"shard"`
	Run     Run             `json:"run"`
	Found   json.RawMessage `json:"found"`

	file string
}

// Encode returns the file for what a command found, which may be anything that encoding/json takes.
func Encode(command string, part Part, run Run, found any) ([]byte, error) {
	encoded, err := json.Marshal(found)
	if err != nil {
		return nil, err
	}
	part = cmp.Or(part, Part{1, 1})
	encoded, err = json.Marshal(Result{Version: version, Command: command, Shard: part, Run: run, Found: encoded})
	return append(encoded, '\n'), err
}

// Decode reads what the shard found.
func (r *Result) Decode(found any) error {
	if err := json.Unmarshal(r.Found, found); err != nil {
		return fmt.Errorf("%s is damaged: %w", r.file, err)
	}
	return nil
}

// Gather reads at least one result, and returns them in the order of their shards if they are exactly one run's.
func Gather(files []string) ([]*Result, error) {
	var first *Result
	byIndex := map[int]*Result{}
	for _, file := range files {
		result, err := read(file)
		if err != nil {
			return nil, err
		}
		first = cmp.Or(first, result)
		if difference := result.differenceFrom(first); difference != "" {
			return nil, fmt.Errorf("%s is not of the same run as %s: %s", file, first.file, difference)
		}
		if other := byIndex[result.Shard.Index]; other != nil {
			return nil, fmt.Errorf("shard %s is given twice: in %s and in %s", result.Shard, other.file, file)
		}
		byIndex[result.Shard.Index] = result
	}
	var results []*Result
	var missing []string
	for index := 1; index <= first.Shard.Count; index++ {
		if results = append(results, byIndex[index]); byIndex[index] == nil {
			missing = append(missing, strconv.Itoa(index))
		}
	}
	switch len(missing) {
	case 0:
		return results, nil
	case 1:
		return nil, fmt.Errorf("shard %s of %d is missing", missing[0], first.Shard.Count)
	}
	return nil, fmt.Errorf("shards %s of %d are missing", strings.Join(missing, ", "), first.Shard.Count)
}

func read(file string) (*Result, error) {
	text, err := os.ReadFile(file)
	if err != nil {
		return nil, fmt.Errorf("cannot read %s: %w", file, errors.Unwrap(err))
	}
	result := &Result{file: file}
	// A newer file may have another shape, so its version counts even if the rest does not fit.
	err = json.Unmarshal([]byte(textfile.Decode(string(text))), result)
	switch {
	case result.Version > version:
		return nil, fmt.Errorf("%s has version %d, and this purser reads version %d: use a newer one",
			file, result.Version, version)
	case err != nil:
		return nil, fmt.Errorf("%s is not a file that --result wrote: %w", file, err)
	case result.Version < 1 || result.Command == "" || result.Found == nil || !result.Shard.isValid():
		return nil, fmt.Errorf("%s is not a file that --result wrote", file)
	}
	return result, nil
}

func (r *Result) differenceFrom(other *Result) string {
	if r.Command != other.Command {
		return fmt.Sprintf("it is from %s, not from %s", r.Command, other.Command)
	}
	if r.Shard.Count != other.Shard.Count {
		return fmt.Sprintf("it is one of %d shards, not of %d", r.Shard.Count, other.Shard.Count)
	}
	for _, name := range slices.Concat(slices.Sorted(maps.Keys(r.Run)), slices.Sorted(maps.Keys(other.Run))) {
		if r.Run[name] != other.Run[name] {
			return fmt.Sprintf("they differ in %s ('%s' and '%s')", name, r.Run[name], other.Run[name])
		}
	}
	return ""
}
