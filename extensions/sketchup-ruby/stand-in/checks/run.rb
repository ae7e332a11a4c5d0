# frozen_string_literal: true

# Prints each check's name with its failure, or null, as JSON.
require_relative 'support'
require_relative 'geometry'
require_relative 'state'

puts JSON.pretty_generate(Checks.results)
