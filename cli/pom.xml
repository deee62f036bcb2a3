<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>dev.mercer</groupId>
    <artifactId>mercer-parent</artifactId>
    <version>0.1.0</version>
  </parent>

  <artifactId>mercer-cli</artifactId>
  <name>Mercer cli</name>
  <description>The mercer command</description>

  <properties>
    <module.name>dev.mercer.cli</module.name>
  </properties>

  <dependencies>
    <dependency>
      <groupId>dev.mercer</groupId>
      <artifactId>mercer-theory</artifactId>
    </dependency>
    <dependency>
      <groupId>dev.mercer</groupId>
      <artifactId>mercer-io</artifactId>
    </dependency>
    <dependency>
      <groupId>info.picocli</groupId>
      <artifactId>picocli</artifactId>
      <version>4.7.7</version>
    </dependency>
    <dependency>
      <groupId>tools.jackson.jr</groupId>
      <artifactId>jackson-jr-objects</artifactId>
    </dependency>
  </dependencies>
</project>
