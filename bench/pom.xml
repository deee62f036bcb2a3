<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>dev.mercer</groupId>
    <artifactId>mercer-parent</artifactId>
    <version>0.1.0</version>
  </parent>

  <artifactId>mercer-bench</artifactId>
  <name>Mercer bench</name>
  <description>Benchmarks and simulations; not shipped</description>

  <properties>
    <module.name>dev.mercer.bench</module.name>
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
  </dependencies>
</project>
