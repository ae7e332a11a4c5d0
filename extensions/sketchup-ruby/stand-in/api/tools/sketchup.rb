# frozen_string_literal: true

def file_loaded?(filename)
  StandIn::App.loaded_files.include?(filename.downcase)
end

def file_loaded(filename)
  StandIn::App.loaded_files << filename.downcase
end
