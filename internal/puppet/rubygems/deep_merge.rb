class Hash
  def deep_merge!(source, options = {}) = DeepMerge.deep_merge!(source, self, options)
  def deep_merge(source, options = {}) = deep_merge!(source, { preserve_unmergeables: true }.merge(options))
  def ko_deep_merge!(source, options = {}) = deep_merge!(source, { knockout_prefix: '--' }.merge(options))
end
