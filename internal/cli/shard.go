package cli

import (
	"maps"
	"strconv"
	"strings"

	"github.com/purser-iac/purser/internal/fleet"
	"github.com/purser-iac/purser/internal/shard"
	"github.com/purser-iac/purser/internal/wholefile"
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
	var selectors []string
	for _, selector := range s.nodes.selectors {
		selectors = append(selectors, selector.String())
	}
	common := shard.Run{
		"purser's version": version, "--compat": strconv.Itoa(s.compat), "--checks": strconv.FormatBool(!s.skipChecks),
		"--select": strings.Join(selectors, " "),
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
