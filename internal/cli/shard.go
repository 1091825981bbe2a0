package cli

import (
	"maps"
	"strings"

	"github.com/purser-iac/purser/internal/codebase"
	"github.com/purser-iac/purser/internal/fleet"
	"github.com/purser-iac/purser/internal/shard"
	"github.com/purser-iac/purser/internal/wholefile"
	"github.com/purser-iac/purser/interpreter/puppet"
)

// shardSettings split a run over machines.
type shardSettings struct {
	part       shard.Part
	resultFile string
}

// shardFlags are those of a command whose results merge joins.
func shardFlags() []*flag {
	setPart := func(s *settings, value, _ string) (err error) {
		s.shard.part, err = shard.Parse(value)
		return err
	}
	return append(
		only([]string{languagePuppet}, &flag{name: "shard", usage: "take only share `I/N` of the nodes, from 1/N", set: setPart}),
		trusted(pathFlag("result", "also write what was found to `FILE`, for 'purser merge'",
			func(s *settings) *string { return &s.shard.resultFile })))
}

// saveResult writes what a command found, if --result asks for it. The roster is nil for a run that is not of a fleet.
// Run is what the command's shards must have in common beside their nodes and settings.
func (s *settings) saveResult(command string, roster *fleet.Roster, run shard.Run, found any) error {
	if s.shard.resultFile == "" {
		return nil
	}
	common := shard.Run{"purser's version": ownVersion()}
	for _, name := range decisiveFlags() {
		if values := s.given[name]; len(values) > 0 {
			common["--"+name] = strings.Join(values, " ")
		}
	}
	if roster != nil {
		common["the list of nodes"] = roster.Digest()
	}
	maps.Copy(common, run)
	bytes, err := shard.Encode(command, s.shard.part, common, found)
	if err != nil {
		return err
	}
	return wholefile.Write(s.shard.resultFile, bytes, wholefile.Public)
}

// decisiveFlags change what a run finds, and name nothing that may differ from one machine to the next.
func decisiveFlags() []string {
	return []string{
		"compat", "checks", "select", "fact", "trusted", "environment", "strict", "ignore-module", "share-exports",
	}
}

// describeCode returns what tells shards of this code from those of another commit. One whole run needs nothing.
func (s *settings) describeCode(sides ...puppet.Options) (shard.Run, error) {
	if s.shard.part.IsWhole() || s.shard.resultFile == "" {
		return shard.Run{}, nil
	}
	var digests []string
	for _, options := range sides {
		opened, err := codebase.Open(options)
		if err != nil {
			return nil, err
		}
		digest, err := opened.Digest()
		if err != nil {
			return nil, err
		}
		digests = append(digests, digest)
	}
	return shard.Run{"the code": strings.Join(digests, " to ")}, nil
}
